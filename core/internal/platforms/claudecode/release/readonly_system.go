package release

// ReadOnlyLines are read-only exactly as they stand. No other program's `--version` is.
var ReadOnlyLines = []string{
	"pwd", "whoami", "arch", "ip addr", "node -v", "node --version", "python --version", "python3 --version", "claude -h", "claude --help",
}

// DockerRemoteFlags point `docker` at another machine.
const DockerRemoteFlags = "-H --host -c --context --url --connection"

// SystemTools are the programs that show the state of the machine.
var SystemTools = map[string]ReadOnlyCommand{
	"ps": {Flags: `-A -a -c -C= -d -e -F -f -G= -g= -H -j -L -l -m -N -n= -p= -q= -s= -T -t= -U= -u= -V -w -y --deselect --forest
		--headers --help --no-headers --pid= --quick-pid= --sid= --sort= --tty= --user= --version --width#`},
	"lsof":    {Flags: `-a -A= -b -C -c= -d= -E -e= -F -g -H -h -i -K -k= -L -l -N -n -O -o -P -p= -Q -R -r -S -s -T -t -U -u= -V -v -X -x`},
	"netstat": {Flags: `-a -f= -g -i -I= -L -l -m -n -r -s -v`},
	"ss": {Flags: `-0 -4 -a -A= -b -d -E -e -f= -H -h -i -l -M -m -n -O -o -p -S -s -t -u -V -w -x -Z -z --all --bpf --cgroup --context
		--contexts --dccp --events --extended --family= --help --inet-sockopt --info --ipv4 --ipv6 --listening --memory
		--mptcp --no-header --numeric --oneline --options --packet --processes --query= --raw --sctp --socket= --summary --tcp
		--tipc --tipcinfo --tos --udp --unix --version --vsock`},
	"pgrep": {Flags: `-a -c -d= -f -F= -G= -g= -i -L -l -n -o -O= -P= -r= -s= -t= -U= -u= -V -v -w -x --count --delimiter= --euid= --exact
		--full --group= --help --ignore-case --inverse --lightweight --list-full --list-name --logpidfile --newest --ns=
		--nslist= --older= --oldest --parent= --pgroup= --pidfile= --runstates= --session= --terminal= --uid= --version`},
	"date": {Flags: `-d= -I -R -r= -u --date= --debug --help --iso-8601= --reference= --rfc-3339= --rfc-email --universal --utc --version`},
	"hostname": {Flags: `-A -a -d -f -h -I -i -s -V -v --alias --all-fqdns --all-ip-addresses --domain --fqdn --help --ip-address --long
		--short --version`},
	"man":            {Flags: `-a -d -f -h -k -S= -s= -w`},
	"docker logs":    {Flags: `-f -n= -t --details --follow --since= --tail= --timestamps --until=`},
	"docker inspect": {Flags: `-f= -s --format= --size --type=`},
	"docker ps":      {},
	"docker images":  {},
	"history":        {Flags: "--"},
	"ifconfig":       {Flags: "--"},
	"help":           {Flags: "-d -m -s"},
	"tput":           {Flags: "-T="},
}
