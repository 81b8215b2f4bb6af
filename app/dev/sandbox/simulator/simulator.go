// Package simulator plays the carriers, each in its own wire format over HTTP,
// so that the sandbox and the tests run the real adapters. It shares no code
// with them. A comment that says "assumed" marks behaviour that is not known
// from a real carrier, and on which no adapter may depend.
package simulator

import (
	"context"
	"encoding/json"
	"io"
	"math/big"
	"net/http"
	"strings"
	"sync"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/platform/clock"
)

const (
	maxRequestBytes = 1 << 16
	// maxSkew is how far a signed timestamp may be from real time. Assumed.
	maxSkew = 5 * time.Minute
)

var china = time.FixedZone("UTC+8", 8*60*60)

// Config sets a simulator up.
type Config struct {
	// Clock times cool-downs and changes. Tokens and rates run on real time.
	Clock clock.Clock
	// Credentials are those that every protocol accepts.
	Credentials carrier.Credentials
	Cards       Store
	// ICCIDOf finds the card behind a number, for carriers that address cards
	// by MSISDN. It returns "" for an unknown one. When nil, the number itself
	// is the card's key.
	ICCIDOf func(ctx context.Context, msisdn string) (string, error)
	// MSISDNOf finds the number under which its owner knows a card, or "". It may be nil.
	MSISDNOf func(ctx context.Context, iccid string) (string, error)
	// PredecessorOf finds the SIM whose number a card has taken over, or "". It may be nil.
	PredecessorOf func(ctx context.Context, iccid string) (string, error)
}

// Simulator serves each protocol under "/" and its adapter's name.
type Simulator struct {
	Config
	mux     *http.ServeMux
	traffic traffic
	// passing is held while a number passes from one SIM to another.
	passing sync.Mutex
}

// Protocols names the simulated protocols, as their adapters are named.
func Protocols() []string { return []string{oneLink, unicom, telecom, cisco} }

// New returns a simulator.
func New(config Config) *Simulator {
	s := &Simulator{
		Config:  config,
		mux:     http.NewServeMux(),
		traffic: traffic{gauges: map[gaugeKey]*gauge{}, admitted: map[string]lastSecond{}},
	}
	s.routeOneLink()
	s.routeOneLinkBatches()
	s.routeOneLinkGroups()
	s.routeOneLinkDiagnosis()
	s.routeUnicom()
	s.routeTelecom()
	s.routeTelecomBatches()
	s.routeCisco()
	return s
}

// ServeHTTP implements http.Handler.
func (s *Simulator) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// call is a request that has arrived.
type call struct {
	*http.Request
	sim    *Simulator
	body   []byte
	faults Faults
	// overlaps is set when another call of the protocol was under way as it arrived.
	overlaps bool
}

type reply struct {
	status      int
	contentType string
	body        []byte
}

// object is a JSON object in a reply, spelled out where it is sent.
type object map[string]any

// endpoint answers a call. Its error is the simulator's own, such as a lost database.
type endpoint func(*call) (reply, error)

// route serves one endpoint behind its protocol's faults. The pattern is a
// method and a path below the protocol's own.
func (s *Simulator) route(protocol, pattern string, kind Kind, answer endpoint) {
	s.routeByKind(protocol, pattern, func(*call) Kind { return kind }, answer)
}

// routeByKind is route for an endpoint that serves more than one kind of call.
func (s *Simulator) routeByKind(protocol, pattern string, kindOf func(*call) Kind, answer endpoint) {
	s.mux.HandleFunc(strings.Replace(pattern, "/", "/"+protocol+"/", 1), func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if err != nil {
			plainReply(http.StatusRequestEntityTooLarge).write(w)
			return
		}
		c := &call{Request: r, sim: s, body: body}
		kind := kindOf(c)
		overlaps, leave := s.traffic.enter(protocol, kind)
		defer leave()
		c.overlaps = overlaps
		out, err := s.serve(c, protocol, kind, answer)
		if err != nil {
			out = plainReply(http.StatusServiceUnavailable)
		}
		out.write(w)
	})
}

func (s *Simulator) serve(c *call, protocol string, kind Kind, answer endpoint) (_ reply, err error) {
	if c.faults, err = s.Cards.Faults(c.Context(), protocol); err != nil {
		return reply{}, err
	}
	throttled := s.traffic.throttle(protocol, c.faults.CallsPerSecond)
	if !c.faults.delay(c.Context()) {
		panic(http.ErrAbortHandler)
	}
	if protocol == cisco && (throttled || c.overlaps) {
		return ciscoThrottled.reply()
	}
	if status := c.faults.refusal(throttled); status != 0 {
		return plainReply(status), nil
	}
	switch kind {
	case c.faults.Refuses:
		return plainReply(http.StatusNotFound), nil
	case c.faults.Forbids:
		return plainReply(http.StatusForbidden), nil
	case c.faults.Garbles:
		return jsonReply(http.StatusOK, []string{"a form that no adapter knows"})
	default:
	}
	out, err := answer(c)
	if (kind == KindCommand || kind == KindCommandBatch) && c.faults.DropReplies {
		panic(http.ErrAbortHandler)
	}
	return out, err
}

// read looks up the card that a query is about.
func (c *call) read(iccid string) (Card, verdict, error) {
	if !iccidShape.MatchString(iccid) {
		return Card{}, unknownCard, nil
	}
	card, err := c.sim.Card(c.Context(), iccid)
	return card, card.reachable(), err
}

// fresh reports whether a request's timestamp is well formed and close to real time.
func fresh(layout, timestamp string, zone *time.Location) bool {
	at, err := time.ParseInLocation(layout, timestamp, zone)
	return err == nil && time.Since(at).Abs() <= maxSkew
}

// command stops or resumes a card.
func (c *call) command(iccid string, stop bool, coolDown time.Duration) (verdict, error) {
	return c.change(iccid, func(card *Card, now time.Time) verdict { return card.command(stop, now, coolDown) })
}

// change has a card take a request that may change it.
func (c *call) change(iccid string, take func(*Card, time.Time) verdict) (verdict, error) {
	if !iccidShape.MatchString(iccid) {
		return unknownCard, nil
	}
	var outcome verdict
	now := c.sim.Clock.Now()
	_, err := c.sim.Cards.Update(c.Context(), iccid, func(card *Card) { outcome = take(card, now) })
	return outcome, err
}

// decimal writes an amount in units of 2^shift bytes, with two decimals
// or as many more as it takes to lose no byte.
func decimal(bytes int64, shift uint) string {
	amount := big.NewRat(bytes, 1<<shift)
	digits, _ := amount.FloatPrec()
	return amount.FloatString(max(digits, 2))
}

func (r reply) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", r.contentType)
	w.WriteHeader(r.status)
	_, _ = w.Write(r.body) // Nobody is left to tell when the caller has gone.
}

func plainReply(status int) reply {
	return reply{status, "text/plain", []byte(http.StatusText(status))}
}

func jsonReply(status int, value any) (reply, error) {
	body, err := json.Marshal(value)
	return reply{status, "application/json", body}, err
}

// refusal is a protocol's code and text for a call that it does not carry out.
type refusal struct{ code, text string }

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
