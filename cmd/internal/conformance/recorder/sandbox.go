package recorder

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"
)

// Where the two programs are mounted in the sandbox.
const (
	claudePath = "/opt/claude"
	selfPath   = "/opt/permlens-recorder"
)

const sessionTimeout = 400 * time.Second

// Recorder runs one release of Claude Code.
type Recorder struct{ bwrap, claude, self string }

// New fetches the release into the user's cache folder, unless it is there.
// The calling program must start by handing over to [RunInside] where [IsInside] holds.
func New(version string) (*Recorder, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("recording needs Linux, for its sandbox")
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("bubblewrap is missing: apt-get install bubblewrap")
	}
	// Without socat, Claude Code goes on without its own sandbox, and scenarios that turn it on get wrong verdicts.
	// The session sees only /usr/bin.
	if _, err := exec.LookPath("/usr/bin/socat"); err != nil {
		return nil, errors.New("socat is missing: apt-get install socat")
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	claude, err := fetch(version)
	return &Recorder{bwrap, claude, self}, err
}

var exactVersion = regexp.MustCompile(`^\d+\.\d+\.\d+$`)

func fetch(version string) (string, error) {
	if !exactVersion.MatchString(version) {
		return "", fmt.Errorf("%q is not a release number such as 2.1.0", version)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "permlens-conformance")
	program := filepath.Join(cache, "claude-"+version)
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	staging, err := os.MkdirTemp(cache, "download")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	name := "@anthropic-ai/claude-code-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1) + "@" + version
	archive, err := output(exec.Command("npm", "pack", "--loglevel=error", "--pack-destination", staging, name))
	if err != nil {
		return "", err
	}
	if _, err := output(exec.Command("tar", "-xzf", filepath.Join(staging, strings.TrimSpace(string(archive))), "-C", staging)); err != nil {
		return "", err
	}
	return program, os.Rename(filepath.Join(staging, "package", "claude"), program)
}

func output(command *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", filepath.Base(command.Path), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

func (r *Recorder) sandboxArguments() []string {
	arguments := []string{
		"--unshare-all", "--die-with-parent", "--clearenv", "--uid", "1000", "--gid", "1000",
		"--setenv", "HOME", Home, "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp",
	}
	for _, folder := range []string{"/usr/bin", "/usr/lib", "/usr/lib64"} {
		arguments = append(arguments, "--ro-bind-try", folder, folder, "--symlink", folder, strings.TrimPrefix(folder, "/usr"))
	}
	return append(arguments, "--ro-bind", r.claude, claudePath, "--ro-bind", r.self, selfPath, selfPath)
}

// Record plays a scenario in a sandbox of its own.
func (r *Recorder) Record(s Scenario) (Recording, error) {
	var recording Recording
	question, err := json.Marshal(s)
	if err != nil {
		return recording, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), sessionTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, r.bwrap, r.sandboxArguments()...)
	command.Stdin = bytes.NewReader(question)
	answer, err := output(command)
	if err != nil {
		return recording, errors.Join(ctx.Err(), err)
	}
	err = json.Unmarshal(answer, &recording)
	return recording, err
}
