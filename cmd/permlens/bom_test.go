package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestAMaskedCopyKeepsItsEncoding(t *testing.T) {
	const plain, masked = "é password=hunter22\r\n", "é password=MASKED_PASSWORD_1\r\n"
	for _, mark := range []string{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		files := markedFiles{encodingOf([]byte(mark))}
		copied, err := maskBytes(t, files.encode(0, plain))
		if err != nil || !bytes.HasPrefix(copied, []byte(mark)) || !bytes.Equal(copied, files.encode(0, masked)) {
			t.Errorf("with the mark %q: got %q, %v", mark, copied, err)
		}
	}
}

func TestMaskRefusesUTF16WithoutAMark(t *testing.T) {
	data, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes([]byte("password=hunter22"))
	if copied, err := maskBytes(t, data); err == nil || !strings.Contains(err.Error(), "UTF-16") {
		t.Errorf("got %q, %v", copied, err)
	}
}

func maskBytes(t *testing.T, data []byte) ([]byte, error) {
	original, folder := filepath.Join(t.TempDir(), "a.txt"), t.TempDir()
	if err := os.WriteFile(original, data, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := run([]string{"mask", "--out", folder, original}); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(folder, "a.txt"))
}
