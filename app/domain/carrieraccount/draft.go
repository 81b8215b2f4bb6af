package carrieraccount

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/carrier/adapters"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/volume"
)

const (
	maxName       = 100
	maxCredential = 500
	defaultLag    = 15 * time.Minute
	daySeconds    = 24 * 3600
	// MaxCallsPerSecond bounds an account's call budget.
	MaxCallsPerSecond = 1_000_000
)

// Draft is an account as an admin describes it.
type Draft struct {
	Code    string
	Name    string
	Adapter string
	BaseURL string
	// Credentials left blank in an edit stay as they are.
	Credentials   carrier.Credentials
	CycleStartDay int64
	// CycleZone is an IANA name. Left blank it stays as it is, or on a new account is the adapter's.
	CycleZone       string
	LagSeconds      int64
	CoolDownSeconds int64
	GraceSeconds    int64
	CallsPerSecond  int64
	// StockLimitMB is zero where stock is not stopped.
	StockLimitMB float64
}

// Defaults is the draft from which a new account on an adapter starts.
func Defaults(adapter carrier.Adapter) Draft {
	return Draft{
		Adapter: adapter.Name, BaseURL: adapter.BaseURL, CycleStartDay: int64(adapter.CycleStartDay),
		LagSeconds: int64(defaultLag.Seconds()), CoolDownSeconds: int64(adapter.CoolDown.Seconds()),
		CycleZone: adapter.CycleZone, CallsPerSecond: int64(adapter.CallsPerSecond),
	}
}

// Draft is the account as an edit starts from it, without its credentials.
func (a *Account) Draft() Draft {
	return Draft{
		Code: a.Code, Name: a.Name, Adapter: a.Adapter, BaseURL: a.BaseURL, CycleStartDay: a.CycleStartDay, CycleZone: a.CycleZone,
		LagSeconds: a.LagSeconds, CoolDownSeconds: a.CoolDownSeconds, GraceSeconds: a.GraceSeconds, CallsPerSecond: a.CallsPerSecond,
		StockLimitMB: volume.ToMB(a.StockLimitBytes),
	}
}

// fill checks the draft, and copies it to the account, all but the credentials.
func (d Draft) fill(a *Account) error {
	code, codeErr := fault.Identifier("code", d.Code)
	name, nameErr := fault.RequiredLine("name", d.Name, maxName)
	baseURL, urlErr := checkBaseURL(d.BaseURL)
	stockLimit, stockErr := volume.FromMB("stock_limit_mb", d.StockLimitMB)
	var known []string
	for _, adapter := range adapters.All() {
		known = append(known, adapter.Name)
	}
	a.Code = code
	a.Name = name
	a.Adapter = d.Adapter
	a.BaseURL = baseURL
	a.CycleStartDay = d.CycleStartDay
	a.LagSeconds = d.LagSeconds
	a.CoolDownSeconds = d.CoolDownSeconds
	a.GraceSeconds = d.GraceSeconds
	a.CallsPerSecond = d.CallsPerSecond
	a.StockLimitBytes = stockLimit
	a.CycleZone = cmp.Or(strings.TrimSpace(d.CycleZone), a.CycleZone)
	return cmp.Or(codeErr, nameErr, fault.OneOf("adapter", d.Adapter, known...), urlErr, stockErr,
		fault.Between("cycle_start_day", d.CycleStartDay, 1, 28),
		checkZone(a.CycleZone),
		fault.Between("lag_seconds", d.LagSeconds, 0, 2*daySeconds),
		fault.Between("cool_down_seconds", d.CoolDownSeconds, 0, 3600),
		fault.Between("grace_seconds", d.GraceSeconds, 0, 90*daySeconds),
		fault.Between("calls_per_second", d.CallsPerSecond, 1, MaxCallsPerSecond))
}

// credentials returns those that the adapter takes, and refuses a missing one that it needs.
func (d Draft) credentials(adapter carrier.Adapter) (kept carrier.Credentials, err error) {
	for _, field := range adapter.Needs {
		switch name := string(field); field {
		case carrier.FieldAppID:
			kept.AppID, err = fault.RequiredLine(name, d.Credentials.AppID, maxCredential)
		case carrier.FieldSecret:
			kept.Secret, err = fault.RequiredLine(name, d.Credentials.Secret, maxCredential)
		case carrier.FieldTenant:
			kept.Tenant, err = fault.RequiredLine(name, d.Credentials.Tenant, maxCredential)
		}
		if err != nil {
			return carrier.Credentials{}, err
		}
	}
	if slices.Contains(adapter.Optional, carrier.FieldTenant) {
		kept.Tenant, err = fault.Line(string(carrier.FieldTenant), d.Credentials.Tenant, maxCredential)
	}
	return kept, err
}

func checkZone(name string) error {
	if clock.Zone(name) == nil {
		return fault.Invalid("cycle_zone", "error.bad_zone")
	}
	return nil
}

// checkBaseURL admits plain HTTP on loopback only, since credentials travel with every call.
func checkBaseURL(typed string) (string, error) {
	typed, err := fault.RequiredLine("base_url", typed, maxCredential)
	if err != nil {
		return "", err
	}
	parsed, err := url.Parse(typed)
	if err != nil || parsed.Hostname() == "" || parsed.User != nil || strings.ContainsAny(typed, "?#") {
		return "", fault.Invalid("base_url", "error.bad_base_url")
	}
	address, _ := netip.ParseAddr(parsed.Hostname())
	loopback := address.IsLoopback() || parsed.Hostname() == "localhost"
	if parsed.Scheme != "https" && (parsed.Scheme != "http" || !loopback) {
		return "", fault.Invalid("base_url", "error.bad_base_url")
	}
	return strings.TrimRight(typed, "/"), nil
}
