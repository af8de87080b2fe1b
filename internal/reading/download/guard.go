package download

import (
	"context"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// dialTimeout is for one address, so that a dead one leaves time for the next.
const dialTimeout = 10 * time.Second

// A guard keeps strangers' links out of the network that the bot runs in.
type guard struct {
	allowed []string
	lookup  func(ctx context.Context, host string) ([]netip.Addr, error)
	dial    func(ctx context.Context, network, address string) (net.Conn, error)
}

func lookup(ctx context.Context, host string) ([]netip.Addr, error) {
	return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
}

// connect dials the very addresses that it checked, so a name cannot change its
// answer in between.
func (g *guard) connect(ctx context.Context, network, address string) (net.Conn, error) {
	host, port := splitHost(address)
	addrs, err := g.resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	if !g.allows(host, port) && slices.ContainsFunc(addrs, isInternal) {
		return nil, fail(finding.NotAllowed, "%s is on a private network, and is not in downloads.allowHosts", host)
	}
	err = &net.DNSError{Name: host, IsNotFound: true}
	for _, addr := range addrs {
		attempt, cancel := context.WithTimeout(ctx, dialTimeout)
		var conn net.Conn
		conn, err = g.dial(attempt, network, net.JoinHostPort(addr.Unmap().String(), port))
		cancel()
		if err == nil {
			return conn, nil
		}
	}
	return nil, err
}

func (g *guard) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{addr}, nil
	}
	return g.lookup(ctx, host)
}

func (g *guard) allows(host, port string) bool {
	return slices.ContainsFunc(g.allowed, func(entry string) bool {
		h, p := splitHost(entry)
		return sameHost(h, host) && (p == "" || p == port)
	})
}

// splitHost splits a host from its port, which may be absent.
func splitHost(s string) (host, port string) {
	if _, err := netip.ParseAddr(s); err == nil {
		return s, ""
	}
	u := url.URL{Host: s}
	return u.Hostname(), u.Port()
}

func sameHost(a, b string) bool {
	return strings.EqualFold(strings.TrimSuffix(a, "."), strings.TrimSuffix(b, "."))
}

var (
	nat64      = netip.MustParsePrefix("64:ff9b::/96")
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// reserved lists what netip takes for global, and is not.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),        // this host
		netip.MustParsePrefix("100.64.0.0/10"),    // carrier-grade NAT
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's host agent
		netip.MustParsePrefix("192.0.0.0/24"),     // protocol assignments
		netip.MustParsePrefix("198.18.0.0/15"),    // benchmarking
		netip.MustParsePrefix("240.0.0.0/4"),      // future use
		netip.MustParsePrefix("2001::/32"),        // Teredo, which wraps any IPv4 address
		netip.MustParsePrefix("2002::/16"),        // 6to4, likewise
	}
)

func isInternal(addr netip.Addr) bool {
	addr = addr.Unmap()
	if nat64.Contains(addr) {
		// On an IPv6-only network every IPv4 host looks like this.
		addr = netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))
	}
	return !addr.IsGlobalUnicast() || addr.IsPrivate() || addr.Is6() && !globalIPv6.Contains(addr) ||
		slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(addr) })
}
