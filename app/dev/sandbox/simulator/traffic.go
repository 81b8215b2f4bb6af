package simulator

import (
	"sync"
	"time"
)

// Kind is a kind of call.
type Kind string

// The kinds of call that peaks are recorded for.
const (
	// KindAll counts a protocol's calls together.
	KindAll      Kind = "all"
	KindSignIn   Kind = "sign_in"
	KindUsage    Kind = "usage"
	KindStatus   Kind = "status"
	KindRealName Kind = "real_name"
	// KindDetails is the one call with which Unicom and Cisco answer every query.
	KindDetails Kind = "details"
	// KindCommand is a stop, a resume or an activation.
	KindCommand        Kind = "command"
	KindDayEnd         Kind = "day_end"
	KindClosing        Kind = "closing"
	KindStatusBatch    Kind = "status_batch"
	KindCommandBatch   Kind = "command_batch"
	KindJobResult      Kind = "job_result"
	KindIdentify       Kind = "identify"
	KindGroupList      Kind = "group_list"
	KindGroupMembers   Kind = "group_members"
	KindGroupUsage     Kind = "group_usage"
	KindGroupAllowance Kind = "group_allowance"
	KindBinding        Kind = "binding"
	KindDataService    Kind = "data_service"
	KindPower          Kind = "power"
	KindSession        Kind = "session"
	KindNetworkReset   Kind = "network_reset"
	KindUnbind         Kind = "unbind"
)

// Peak is the load that this process has served, turned-away calls included.
type Peak struct {
	Calls      int `json:"calls"`
	Concurrent int `json:"concurrent"`
	// PerSecond is the most calls that arrived within any one second.
	PerSecond int `json:"per_second"`
}

// Peaks returns a protocol's peaks since the start or ResetPeaks.
func (s *Simulator) Peaks(protocol string) map[Kind]Peak {
	s.traffic.mu.Lock()
	defer s.traffic.mu.Unlock()
	peaks := map[Kind]Peak{}
	for key, gauge := range s.traffic.gauges {
		if key.protocol == protocol {
			peaks[key.kind] = gauge.peak
		}
	}
	return peaks
}

// ResetPeaks begins a new measurement.
func (s *Simulator) ResetPeaks() {
	s.traffic.mu.Lock()
	defer s.traffic.mu.Unlock()
	for _, gauge := range s.traffic.gauges {
		gauge.peak = Peak{Concurrent: gauge.running}
		gauge.arrived = nil
	}
}

type traffic struct {
	mu       sync.Mutex
	gauges   map[gaugeKey]*gauge
	admitted map[string]lastSecond
}

type gaugeKey struct {
	protocol string
	kind     Kind
}

type gauge struct {
	running int
	arrived lastSecond
	peak    Peak
}

// lastSecond holds the times of recent calls, oldest first.
type lastSecond []time.Time

func (l lastSecond) at(now time.Time) lastSecond {
	for len(l) > 0 && now.Sub(l[0]) >= time.Second {
		l = l[1:]
	}
	return l
}

// enter records a call, which runs until leave is called, and reports whether it overlaps another.
func (t *traffic) enter(protocol string, kind Kind) (overlaps bool, leave func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	all := t.gauge(gaugeKey{protocol, KindAll})
	gauges := []*gauge{t.gauge(gaugeKey{protocol, kind}), all}
	for _, g := range gauges {
		g.running++
		g.arrived = append(g.arrived.at(now), now)
		g.peak = Peak{
			Calls:      g.peak.Calls + 1,
			Concurrent: max(g.peak.Concurrent, g.running),
			PerSecond:  max(g.peak.PerSecond, len(g.arrived)),
		}
	}
	return all.running > 1, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		for _, g := range gauges {
			g.running--
		}
	}
}

func (t *traffic) gauge(key gaugeKey) *gauge {
	if t.gauges[key] == nil {
		t.gauges[key] = &gauge{}
	}
	return t.gauges[key]
}

// throttle reports whether a call is over the limit. One that is uses none of it up.
func (t *traffic) throttle(protocol string, limit int) bool {
	if limit == 0 {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	recent := t.admitted[protocol].at(now)
	if len(recent) >= limit {
		return true
	}
	t.admitted[protocol] = append(recent, now)
	return false
}
