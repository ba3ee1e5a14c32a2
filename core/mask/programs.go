package mask

import "strings"

// A program says where a command takes credentials that no name gives away. Flags that are named
// for a secret, such as --token, need no entry. Each text field lists alternatives.
type program struct {
	// names are those of programs, or subcommands that many programs share, such as login.
	names string
	// flags take a secret, in the next word or attached. Only the first use of each counts, as in `sshpass -p … ssh -p 22`.
	flags string
	// attached flags take it in the same word only.
	attached string
	// logins are flags that take user:password or user%password.
	logins string
	// after lists, with commas between them, the runs of operands that a secret follows. _ is any operand.
	after string
	// pairsAfter lists the words after which each NAME=value holds a secret.
	pairsAfter string
	// variablesAfter lists those after which each NAME=value is an environment variable, which may be harmless.
	variablesAfter string
	// own reads the arguments of a program that the fields above cannot describe.
	own func(l *layer, args []argument)
}

//nolint:misspell // Mosquitto is an MQTT broker.
var programs = []program{
	// HTTP clients.
	{names: "curl", logins: "-u -U --user --proxy-user -E --cert --proxy-cert", own: (*layer).curl},
	{names: "http https xh xhs", logins: "-a"},
	{names: "ab", logins: "-A -P"},
	{names: "hey httrack websocat wscat", logins: "-a --basic-auth"},

	// Databases and brokers.
	{names: `mysql mysqldump mysqlimport mysqlcheck mysqlshow mysqlsh mysqlpump mysqlbinlog mysqlslap mysql_upgrade
		mariadb mariadb-dump mariadb-check mariabackup xtrabackup mycli`, attached: "-p"},
	{names: "mysqladmin mariadb-admin", attached: "-p", after: "password"},
	{names: `mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop mongofiles cqlsh cypher-shell
		beeline couchbase-cli cbq cbimport cbexport rabbitmqadmin hdbsql mydumper myloader influx surreal iotdb`, flags: "-p"},
	{names: "influx", flags: "-t"},
	{names: "redis-cli valkey-cli keydb-cli redis-benchmark iredis", flags: "-a", after: "AUTH, auth, requirepass, masterauth"},
	{names: "sqlcmd bcp osql tsql sqsh isql mssql-cli mosquitto_pub mosquitto_sub mosquitto_rr mqttx", flags: "-P"},
	{names: "vsql", flags: "-w"},
	{names: "nodetool", flags: "-pw"},
	{names: "neo4j-admin", after: "set-initial-password"},
	{names: "sqlplus sqlcl sql rman exp imp expdp impdp sqlldr dgmgrl", own: (*layer).oracle},
	{names: "db2", after: "using, USING"},
	{names: "rabbitmqctl", after: "add_user _, change_password _, authenticate_user _"},
	{names: "etcdctl", logins: "--user -u", after: "user add"},
	{names: "mc mcli", after: "alias set _ _ _, host add _ _ _, user add _ _"},

	// Remote access and directories.
	{names: `sshpass xfreerdp rdesktop evil-winrm crackmapexec nxc netexec psexec PsExec wmiexec ncftp ncftpget ncftpput
		mosh-server sshuttle esxcli`, flags: "-p"},
	{names: "xfreerdp xfreerdp3 wfreerdp", attached: "/p: /gp:"},
	{names: "plink pscp psftp putty", flags: "-pw"},
	{names: "smbclient rpcclient smbget smbcacls smbtree samba-tool winexe net", logins: "-U --user"},
	{names: "smbclient net", own: (*layer).share},
	{names: "net", after: "user _"},
	{names: "samba-tool", after: "user create _, user add _"},
	{names: "cmdkey schtasks", flags: "/RP /rp /P", attached: "/pass:"},
	{names: "lftp", logins: "-u"},
	{names: "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldapcompare ldapmodrdn ldappasswd dsconf", flags: "-w"},
	{names: "ldappasswd slappasswd", flags: "-s -a"},
	{names: "ipmitool", flags: "-P"},
	{names: "racadm kubeadm", flags: "-p --certificate-key"},
	{names: "snmpwalk snmpget snmpset snmpbulkwalk snmptrap", flags: "-c -A -X"},
	{names: "x11vnc", after: "-storepasswd"},
	{names: "swaks", flags: "-ap"},
	{names: "sendemail sendEmail", flags: "-xp"},
	{names: "wpa_passphrase", after: "_"},
	{names: "nmcli", after: "password, wifi-sec.psk, 802-11-wireless-security.psk"},
	{names: "networksetup", after: "-setairportnetwork _ _"},

	// Accounts, keys and archives.
	{names: "htpasswd mosquitto_passwd", own: (*layer).htpasswd},
	{names: "useradd usermod twine unlock-keychain create-keychain chntpw", flags: "-p"},
	{names: "add-generic-password add-internet-password", flags: "-w"},
	{names: "set-key-partition-list", flags: "-k"},
	{names: "security ssh-keygen zip unzip zipcloak", flags: "-P"},
	{names: "ssh-keygen", flags: "-N"},
	{names: "dscl", after: "-passwd _, -authonly _"},
	{names: "mkpasswd", own: (*layer).lastOperand},
	{names: "openssl", flags: "-k -K -hmac", own: (*layer).openssl},
	{names: "signtool", flags: "/p"},
	{names: "certutil", flags: "-p"},
	{names: "pk12util", flags: "-W -K"},
	{names: "altool notarytool", flags: "-p"},
	{names: "7z 7za 7zz rar unrar", attached: "-p -hp"},
	{names: "pdftk", after: "input_pw, owner_pw, user_pw"},
	{names: "oathtool", own: (*layer).lastOperand},
	{names: "bw", after: "unlock, login _", flags: "--session"},
	{names: "vault bao", after: "login, unseal", pairsAfter: "put patch"},
	{names: "consul nomad", flags: "-encrypt"},
	{names: "rclone", after: "obscure, pass"},

	// Deployment and publishing.
	{names: "vercel vc doctl codecov coveralls codacy-coverage localazy", flags: "-t"},
	{names: "netlify ntl", flags: "-a"},
	{names: "nuget choco", flags: "-k -ApiKey", after: "setapikey, setApiKey"},
	{names: "cargo", after: "login"},
	{names: "snyk", after: "auth"},
	{names: "poetry", flags: "-p", own: (*layer).poetry},
	{names: "composer", after: "github-oauth.github.com, gitlab-token.gitlab.com"},
	{names: "uv hatch flit", own: (*layer).publish},
	{names: "wandb", after: "login"},
	{names: "ngrok", after: "authtoken, add-authtoken, add-api-key", logins: "--basic-auth"},
	{names: "cloudflared", after: "service install"},
	{names: "tailscale", flags: "--authkey"},
	{names: "jenkins-cli jenkins-cli.jar", logins: "-auth"},
	{names: "skopeo buildah podman", logins: "--creds --src-creds --dest-creds"},
	{names: "kubectl oc", own: (*layer).literals},
	{names: "glab", flags: "-t"},
	{names: "heroku dokku", variablesAfter: "config:set config:add"},

	// Subcommands that many programs share.
	{names: "login signin", flags: "-p -k -t"},
	{names: "secret secrets put-parameter", flags: "-b --body --value", after: "set _", pairsAfter: "set"},
	{names: "set setx config configure env variable variables", own: (*layer).namedSetting},
}

var programsByName = map[string][]*program{}

// programStarts marks the pairs of bytes that a program's name starts with, which spares most words the look-up.
var programStarts [1 << 16]bool

// The table's functions reach back to it, so it cannot be indexed in a variable's initialiser.
func init() {
	for i := range programs {
		for name := range strings.FieldsSeq(programs[i].names) {
			programsByName[name] = append(programsByName[name], &programs[i])
			programStarts[pairAt(name, 0)] = true
		}
	}
}

func isProgram(word string) bool {
	return word != "" && programStarts[pairAt(word, 0)] && programsByName[word] != nil
}

// commonCommands tell the command in `PASSWORD=one make` from the rest of a password in `PASSWORD=one two`.
var commonCommands = setOf(`ansible awk aws az bash borg bun bundle cat cd chmod claude cp cut deno docker dotnet echo exec exit export
	find flask gcloud gh git go gradle grep head helm java jq just ls make mkdir mv mvn node npm npx pg_dump pg_restore php pip pnpm
	printf psql pytest python python3 rails rake restic rm rsync ruby scp sed sh sleep sort source ssh sudo tail tar tee terraform
	then fi do done tr true false uniq unset wc wget xargs yarn zsh`)

func isCommandName(word string) bool { return commonCommands[word] || isProgram(word) }
