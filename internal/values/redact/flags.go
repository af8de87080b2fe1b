package redact

import "strings"

// A long flag, such as --password, names its secret. What a letter means depends on the command.
var flagRules = []rule{
	flag("ipmitool", `-[Pky]`+gap+`?`),
	flag("login,sshpass,racadm,mongo,mongosh,mongodump,cqlsh,sqlcmd", `-[pP]`+gap+`?`),
	flag("mysql,mysqldump,mysqladmin,mariadb", `-p`),
	flag("ldapsearch,ldapadd,ldapmodify,ldapwhoami,ldappasswd", `-w`+gap+`?`),
	flag("redis-cli", `-a`+gap),
	flag("curl", `(?:-[a-zA-Z]{0,4}[uU]|--user|--proxy-user)`+gap+`?`+quote+`?[^\s:]+:`),
	flag("smbclient", `-U`+gap+`?[^\s%]+%`),
	flag("openssl", `-pass\w*`+gap+`pass:`),
	flag("keytool", `-\w*pass`+gap),
	flag("htpasswd", `-[a-zA-Z]*b[a-zA-Z]*(?: +-\w+)* +\S+ +\S+ +`),
	{ // a user with a password, whatever the command; the owner in `-u 1000:1000` has no letter
		hints: []string{"-u ", "--user"},
		find: matching(`\s(?:-u|--user)[ =]+`+quote+`?[A-Za-z][\w.@-]*:([^\s"':\\]+)(?:[\s"'\\]|$)`,
			func(secret string) bool { return secret == "admin" || isPlaceholder(secret) }), // as in system:admin
	},
	{ // a password on a command's input
		hints: []string{"stdin", "chpasswd"},
		find:  matching(`\becho +(?:-n +)?["']?([^\s"'|]+)["']? *\|[^|\n]*?(?:-stdin|chpasswd)`, isPlaceholder),
	},
}

// gap parts two arguments, in a shell or in a list.
const gap = `(?:` + quote + `?,\s*|[ \t=]+)`

// flag finds the value after a flag, among the arguments of any of the commands.
func flag(commands, syntax string) rule {
	names := strings.Split(commands, ",")
	// The arguments end with the line, or where the next command starts.
	call := lazy(`(?m)\b(?:` + strings.Join(names, "|") + `)(?:` + quote + `,|[ \t])(?:\\\r?\n|.)*?(?: \| | && |; |$)`)
	flags := lazy(`(?:\s|` + quote + `)` + syntax)
	find := func(text string) (secrets []span) {
		for _, c := range call().FindAllStringIndex(text, -1) {
			done := 0
			for _, f := range flags().FindAllStringIndex(text[c[0]:c[1]], -1) {
				if at := c[0] + f[1]; at < done {
					continue
				} else if s, ok := findValue(text, at, func(value) bool { return false }); ok {
					secrets, done = append(secrets, s), s.end
				}
			}
		}
		return secrets
	}
	return rule{hints: names, find: find}
}
