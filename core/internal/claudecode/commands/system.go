package commands

import "strings"

// exactLines are read-only just as they stand. No other program's `--version` is.
var exactLines = []string{
	"pwd", "whoami", "arch", "ip addr", "node -v", "node --version", "python --version", "python3 --version", "claude -h", "claude --help",
}

var systemTools = map[string]program{
	"ps":             {flags: `-e -A -a -f -F -l -u= -p= -w -C# -H --forest --sort= --no-headers --pid=`, check: checkPs},
	"lsof":           {flags: `-i -n -P -t -p= -c= -u= -a -s= -d= -T -C`},
	"netstat":        {flags: `-a -n -l -r -i -s`},
	"ss":             {flags: `-t -u -l -n -p -a -s -x -4`, check: noOperands},
	"pgrep":          {flags: `-f -l -a -x -c -n -i -u= -P=`},
	"date":           {flags: `-u -d= -r= -I -R --utc --date= --rfc-3339= --iso-8601=`, check: operandsMust(func(format string) bool { return strings.HasPrefix(format, "+") })},
	"hostname":       {flags: `-f -s -i -I -d`, check: noOperands},
	"man":            {flags: `-k -f -a -w`},
	"docker logs":    {flags: `-f --follow --tail= -n# -t --timestamps --since= --until=`},
	"docker inspect": {flags: `-f= --format= --type= -s`},
	"docker ps":      {check: without(dockerRemotes)},
	"docker images":  {check: without(dockerRemotes)},
	"history":        {flags: "--", check: operandsMust(isNumber)},
	"ifconfig":       {flags: "--", check: checkIfconfig},
	"help":           {flags: "-d -m -s"},
	"tput":           {flags: "-T="},
}

const dockerRemotes = "-H --host -c --context --url --connection"

// checkPs objects to any word that could be BSD options with `e`, which show each process's environment.
func checkPs(a arguments) string {
	a.operands = a.all
	return operandsMust(func(word string) bool { return strings.HasPrefix(word, "-") || !strings.Contains(word, "e") })(a)
}

// checkIfconfig passes one interface, and no setting for it.
func checkIfconfig(a arguments) string {
	a.operands = a.operands[min(1, len(a.operands)):]
	return noOperands(a)
}
