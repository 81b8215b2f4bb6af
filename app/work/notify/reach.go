package notify

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"syscall"
)

// Reach is which addresses messages may be sent to. Whoever can add a channel
// must not gain a way into the network around the server.
type Reach int

// The reaches. None includes a link-local or otherwise special address.
const (
	// Public is the internet alone.
	Public Reach = iota
	// Internal adds loopback and private networks.
	Internal
	// Loopback is this machine alone, as in a sandbox.
	Loopback
)

// special are ranges that pass for global or private, yet hold no receiver: they
// are reserved, lead to IPv4 addresses that cannot be checked, or hold a cloud's own services.
var special = prefixes(
	"0.0.0.0/8", "100.64.0.0/10", "168.63.129.16/32", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24",
	"198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4",
	"2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20", "fd00:ec2::/32", "fd20:ce::/32",
)

// internet6 is the part of IPv6 that is handed out for the internet.
var internet6 = netip.MustParsePrefix("2000::/3")

func prefixes(texts ...string) (parsed []netip.Prefix) {
	for _, text := range texts {
		parsed = append(parsed, netip.MustParsePrefix(text))
	}
	return parsed
}

// Allows reports whether a message may be sent to an address.
func (r Reach) Allows(address netip.Addr) bool {
	address = address.WithZone("").Unmap()
	switch {
	case address.IsLoopback():
		return r != Public
	case r == Loopback, !address.IsGlobalUnicast(),
		slices.ContainsFunc(special, func(p netip.Prefix) bool { return p.Contains(address) }):
		return false
	case address.IsPrivate():
		return r == Internal
	default:
		return address.Is4() || internet6.Contains(address)
	}
}

var errOutOfReach = errors.New("the address is out of reach")

// dialer checks each address just before connecting to it, so that no answer from DNS gets round the check.
func (r Reach) dialer() *net.Dialer {
	return &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); err != nil || !r.Allows(to.Addr()) {
			return errOutOfReach
		}
		return nil
	}}
}
