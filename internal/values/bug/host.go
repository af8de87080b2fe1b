package bug

import (
	"net/url"
	"slices"
	"strings"
)

// movedTrackers lists the hosts of each tracker that has had more than one.
// People, signatures and stored results go on using the old ones.
var movedTrackers = [][]string{
	{"redhat.atlassian.net", "issues.redhat.com"},
}

// hostsOf returns every host of the tracker that is, or was, at host.
func hostsOf(host string) []string {
	host = strings.ToLower(host)
	for _, hosts := range movedTrackers {
		if slices.Contains(hosts, host) {
			return hosts
		}
	}
	return []string{host}
}

// SameHost reports whether two hosts are those of one tracker.
func SameHost(a, b string) bool { return slices.Contains(hostsOf(a), strings.ToLower(b)) }

// Addresses returns a bug's URL, followed by that URL on its tracker's other hosts.
func Addresses(bugURL string) []string {
	addresses := []string{bugURL}
	u, err := url.Parse(bugURL)
	if err != nil {
		return addresses
	}
	for _, host := range hostsOf(u.Host) {
		if other := *u; !strings.EqualFold(host, u.Host) {
			other.Host = host
			addresses = append(addresses, other.String())
		}
	}
	return addresses
}
