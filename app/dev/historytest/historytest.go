// Package historytest runs the property tests that make up histories of a whole product.
package historytest

import (
	"context"
	"flag"
	"log"
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/oplog"
)

// Main is a TestMain. A history takes a database, so a plain run tries only so many fixed ones. Rapid's flags ask for others.
func Main(m *testing.M, histories int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(histories), "rapid.steps": "40"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

// Trial is one history. A world that is made with it fails, and is cleaned up, with that history alone.
type Trial struct {
	testing.TB
	Rapid  *rapid.T
	counts map[string]int64
}

// Check tries a property on random histories. It also fails if something that they count has happened in none of them,
// since they have then proved nothing about it.
func Check(t *testing.T, property func(Trial)) {
	t.Helper()
	counts := make(map[string]int64)
	rapid.Check(t, func(rt *rapid.T) { property(Trial{TB: t, Rapid: rt, counts: counts}) })
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%6d  %s", counts[what], what)
		assert.Positive(t, counts[what], "no history had any %s", what)
	}
}

// Count notes how often something happened in this history.
func (t Trial) Count(what string, times int64) { t.counts[what] += times }

// CountLogged is Count for the entries of some types in a world's log.
func (t Trial) CountLogged(w *apptest.World, types ...oplog.Type) {
	for _, each := range types {
		t.Count("entries of the type "+string(each), w.Number("select count(*) from operations where type = ?", each))
	}
}

// Errorf implements testing.TB.
func (t Trial) Errorf(format string, args ...any) { t.Rapid.Errorf(format, args...) }

// FailNow implements testing.TB.
func (t Trial) FailNow() { t.Rapid.FailNow() }

// Cleanup implements testing.TB.
func (t Trial) Cleanup(f func()) { t.Rapid.Cleanup(f) }

// Context implements testing.TB.
func (t Trial) Context() context.Context { return t.Rapid.Context() }
