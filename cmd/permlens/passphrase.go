package main

import (
	"errors"
	"flag"
	"os"
	"strings"
)

// passphraseFlags say where a passphrase is. It is never an argument, which other users and the
// shell's history would see.
type passphraseFlags struct {
	flags          *flag.FlagSet
	variable, file string
}

func declarePassphraseFlags(flags *flag.FlagSet, verb string) *passphraseFlags {
	p := &passphraseFlags{flags: flags}
	flags.StringVar(&p.variable, "passphrase-env", "", verb+" the link with the passphrase in the environment variable `NAME`")
	flags.StringVar(&p.file, "passphrase-file", "", verb+" the link with the passphrase in this `FILE`")
	return p
}

// read returns "" only if none was asked for: an unset variable must not give an open link.
// Its errors quote no flag's value, which may be the passphrase by mistake.
func (p *passphraseFlags) read() (string, error) {
	given := 0
	p.flags.Visit(func(f *flag.Flag) {
		if strings.HasPrefix(f.Name, "passphrase-") {
			given++
		}
	})
	passphrase := os.Getenv(p.variable)
	switch {
	case given == 0:
		return "", nil
	case given > 1:
		return "", errors.New("give --passphrase-env or --passphrase-file, not both")
	case p.file != "":
		file, err := readFile(p.file)
		if err != nil {
			return "", errors.New("the file of --passphrase-file cannot be read")
		}
		passphrase = strings.TrimPrefix(file.Text, "\uFEFF")
	}
	if strings.TrimSpace(passphrase) == "" {
		return "", errors.New("the passphrase is empty: --passphrase-env takes the name of a variable that is set, and --passphrase-file a file that holds it")
	}
	return passphrase, nil
}
