package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/carrier/onelink"
	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/store"
	"simdesk/app/work/pollcontrol"
	"simdesk/e2e/program"
)

// farm is worker processes on one database, and one simulator that sees all their calls.
type farm struct {
	*testing.T
	db      *store.DB
	carrier program.API
	workers []*program.Process
}

func startFarm(t *testing.T, workers, cards int) *farm {
	t.Helper()
	env, url := production(t)
	env.Run(t, "migrate")
	f := &farm{T: t, carrier: program.API{T: t, Base: program.Env{}.Start(t, "simulator", program.AnyPort).URL()}}
	var err error
	f.db, err = store.Open(t.Context(), url, clock.Wall{Zone: time.UTC})
	require.NoError(t, err)
	t.Cleanup(f.db.Close)
	box, err := secret.NewBox(bytes.Repeat([]byte{0xa1}, secret.KeySize))
	require.NoError(t, err)

	draft := carrieraccount.Defaults(onelink.Adapter)
	draft.Code, draft.Name, draft.BaseURL, draft.Credentials = "mobile", "mobile", f.carrier.Base+"/onelink", sandbox.Credentials
	added, err := (&carrieraccount.Directory{DB: f.db, Box: box}).Add(t.Context(), "tester", draft)
	require.NoError(t, err)
	f.exec("update accounts set paused = true")
	all := make([]*fleet.Card, cards)
	for i := range all {
		all[i] = &fleet.Card{ICCID: fmt.Sprintf("898604%014d", i), AccountID: added.ID}
	}
	require.NoError(t, f.db.Tx(t.Context(), func(tx bun.Tx) error { return fleet.InsertCards(t.Context(), tx, "tester", f.db.Clock.Now(), all) }))
	f.exec("delete from calls where kind <> 'usage'")

	for range workers {
		f.workers = append(f.workers, env.Start(t, "worker"))
	}
	f.until(func() bool { return f.count("select count(*) from workers") == workers })
	return f
}

func (f *farm) exec(statement string) {
	_, err := f.db.ExecContext(f.Context(), statement)
	require.NoError(f, err)
}

func (f *farm) count(query string) (n int) {
	require.NoError(f, f.db.NewRaw(query).Scan(f.Context(), &n))
	return n
}

func (f *farm) until(done func() bool) {
	f.Helper()
	for end := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		require.True(f, time.Now().Before(end), "it never happened")
	}
}

func (f *farm) peak() simulator.Peak {
	var peaks map[simulator.Kind]simulator.Peak
	if text := f.carrier.Call(http.MethodGet, "/control/peaks", "")["onelink"]; text != "" {
		require.NoError(f, json.Unmarshal([]byte(text), &peaks))
	}
	return peaks[simulator.KindUsage]
}

func TestThreeWorkersKeepToTheLimitsAndADeadOnesShareComesBack(t *testing.T) {
	t.Parallel()
	f := startFarm(t, 3, 5000)
	f.carrier.Call(http.MethodPut, "/control/faults/onelink", `{"latency_ms": 200}`)
	require.NoError(t, pollcontrol.SetConcurrency(t.Context(), f.db, "tester", map[schedule.Kind]int64{schedule.Usage: 8}))
	require.NoError(t, pollcontrol.SetBudget(t.Context(), f.db, "tester", "mobile", 200))
	f.exec("update accounts set paused = false")
	f.until(func() bool { return f.peak().Concurrent >= 8 })

	// Only the dead can hold a lease that is not renewed, and one of the two surely held some.
	const oldest = "select coalesce(min(id), 0) from call_leases where expires_at > clock_timestamp()"
	var orphan int
	for _, worker := range f.workers[:2] {
		f.until(func() bool { return f.count(oldest) > 0 })
		worker.Signal(syscall.SIGKILL)
		orphan = f.count("select max(id) from call_leases")
	}
	f.until(func() bool { return f.count(oldest) > orphan })
	assert.Equal(t, 8, f.peak().Concurrent)
	f.carrier.Call(http.MethodDelete, "/control/peaks", "")
	f.until(func() bool { return f.peak().Concurrent >= 8 })
	assert.Equal(t, 8, f.peak().Concurrent, "the last worker has every slot, and no more")
}

func TestThreeWorkersShareABudgetThatIsChangedLive(t *testing.T) {
	t.Parallel()
	f := startFarm(t, 3, 2000)
	require.NoError(t, pollcontrol.SetBudget(t.Context(), f.db, "tester", "mobile", 10))
	began := time.Now()
	f.exec("update accounts set paused = false")
	f.until(func() bool { return f.peak().Calls > 40 })

	// A machine that stalls can bunch calls up within a second, but cannot add any.
	peak := f.peak()
	t.Logf("the simulator's peak was %d calls a second", peak.PerSecond)
	assert.LessOrEqual(t, float64(peak.Calls), 10*time.Since(began).Seconds())
	require.NoError(t, pollcontrol.SetBudget(t.Context(), f.db, "tester", "mobile", 500))
	f.until(func() bool { return f.peak().PerSecond > 40 })
}
