package backup

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// securityParameters mean the same to pgx and to PostgreSQL's programs, and pgx does not keep them as they were given.
var securityParameters = []string{
	"sslmode", "sslkey", "sslcert", "sslcertmode", "sslrootcert", "sslnegotiation", "sslpassword", "sslsni",
	"channel_binding", "require_auth", "krbsrvname", "service", "connect_timeout", "target_session_attrs",
}

// sessionSettings decide which tables a connection sees. The other settings in
// an address only tune SimDesk's own queries, and a pooler might refuse them here.
var sessionSettings = []string{"search_path", "role"}

var (
	keywordAndValue = regexp.MustCompile(`(\w+)\s*=\s*(?:'((?:\\.|[^'\\])*)'|((?:\\.|[^\s\\])*))`)
	escaped         = regexp.MustCompile(`\\(.)`)
	escapeValue     = strings.NewReplacer(`\`, `\\`, `'`, `\'`)
	escapeOption    = strings.NewReplacer(`\`, `\\`, ` `, `\ `)
)

// conninfo turns an address that pgx has parsed into one for PostgreSQL's programs, which refuse
// a parameter that they do not know. It has no password, since every user of the host can read a command line.
func conninfo(given string, config *pgconn.Config) string {
	var parts []string
	add := func(name, value string) {
		if value != "" {
			parts = append(parts, name+"='"+escapeValue.Replace(value)+"'")
		}
	}
	hosts, ports := servers(config)
	add("host", strings.Join(hosts, ","))
	add("port", strings.Join(ports, ","))
	add("user", config.User)
	add("dbname", config.Database)

	parameters := parametersOf(given)
	for _, name := range securityParameters {
		add(name, parameters[name])
	}
	options := []string{config.RuntimeParams["options"]}
	for _, name := range sessionSettings {
		if value := config.RuntimeParams[name]; value != "" {
			options = append(options, "-c", name+"="+escapeOption.Replace(value))
		}
	}
	add("options", strings.TrimSpace(strings.Join(options, " ")))
	return strings.Join(parts, " ")
}

// servers lists each server once. pgx has one entry for each way of trying it.
func servers(config *pgconn.Config) (hosts, ports []string) {
	tries := append([]*pgconn.FallbackConfig{{Host: config.Host, Port: config.Port}}, config.Fallbacks...)
	sameServer := func(a, b *pgconn.FallbackConfig) bool { return a.Host == b.Host && a.Port == b.Port }
	for _, server := range slices.CompactFunc(tries, sameServer) {
		hosts = append(hosts, server.Host)
		ports = append(ports, strconv.Itoa(int(server.Port)))
	}
	return hosts, ports
}

// parametersOf reads the query of a URL, or an address of the form "host=db sslmode=require".
func parametersOf(given string) map[string]string {
	parameters := make(map[string]string)
	if !strings.HasPrefix(given, "postgres://") && !strings.HasPrefix(given, "postgresql://") {
		for _, match := range keywordAndValue.FindAllStringSubmatch(given, -1) {
			parameters[match[1]] = escaped.ReplaceAllString(match[2]+match[3], "$1")
		}
		return parameters
	}
	_, query, _ := strings.Cut(given, "?")
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		parameters[name], _ = url.PathUnescape(value) // pgx has accepted it.
	}
	return parameters
}
