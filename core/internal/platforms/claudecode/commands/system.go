package commands

import "strings"

// exactLines are read-only just as they stand. No other program's `--version` is.
var exactLines = []string{
	"pwd", "whoami", "arch", "ip addr", "node -v", "node --version", "python --version", "python3 --version", "claude -h", "claude --help",
}

var systemTools = map[string]program{
	"ps": {flags: `-A -a -c -C= -d -e -F -f -G= -g= -H -j -L -l -m -N -n= -p= -q= -s= -T -t= -U= -u= -V -w -y --deselect --forest
		--headers --help --no-headers --pid= --quick-pid= --sid= --sort= --tty= --user= --version --width#`, check: checkPs},
	"lsof":    {flags: `-a -A= -b -C -c= -d= -E -e= -F -g -H -h -i -K -k= -L -l -N -n -O -o -P -p= -Q -R -r -S -s -T -t -U -u= -V -v -X -x`},
	"netstat": {flags: `-a -f= -g -i -I= -L -l -m -n -r -s -v`},
	"ss": {flags: `-0 -4 -a -A= -b -d -E -e -f= -H -h -i -l -M -m -n -O -o -p -S -s -t -u -V -w -x -Z -z --all --bpf --cgroup --context
		--contexts --dccp --events --extended --family= --help --inet-sockopt --info --ipv4 --ipv6 --listening --memory
		--mptcp --no-header --numeric --oneline --options --packet --processes --query= --raw --sctp --socket= --summary --tcp
		--tipc --tipcinfo --tos --udp --unix --version --vsock`, check: noOperands},
	"pgrep": {flags: `-a -c -d= -f -F= -G= -g= -i -L -l -n -o -O= -P= -r= -s= -t= -U= -u= -V -v -w -x --count --delimiter= --euid= --exact
		--full --group= --help --ignore-case --inverse --lightweight --list-full --list-name --logpidfile --newest --ns=
		--nslist= --older= --oldest --parent= --pgroup= --pidfile= --runstates= --session= --terminal= --uid= --version`},
	"date": {flags: `-d= -I -R -r= -u --date= --debug --help --iso-8601= --reference= --rfc-3339= --rfc-email --universal --utc --version`, check: operandsMust(func(format string) bool { return strings.HasPrefix(format, "+") })},
	"hostname": {flags: `-A -a -d -f -h -I -i -s -V -v --alias --all-fqdns --all-ip-addresses --domain --fqdn --help --ip-address --long
		--short --version`, check: noOperands},
	"man":            {flags: `-a -d -f -h -k -S= -s= -w`},
	"docker logs":    {flags: `-f -n= -t --details --follow --since= --tail= --timestamps --until=`},
	"docker inspect": {flags: `-f= -s --format= --size --type=`},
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
