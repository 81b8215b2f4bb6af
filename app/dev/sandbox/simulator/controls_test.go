package simulator_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/sandbox/simulator"
)

func send(ctx context.Context, handler http.Handler, method, path, body string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(ctx, method, path, strings.NewReader(body))
	request.SetBasicAuth("app", "secret")
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func TestControlsSetAndShowCardsAndFaults(t *testing.T) {
	controls := newSimulator(simulator.NewMemory()).Controls()
	for path, edit := range map[string]string{
		"/control/cards/" + iccid: `"usage_bytes":1024`,
		"/control/faults/onelink": `"outage":true`,
	} {
		assert.Equal(t, http.StatusOK, send(t.Context(), controls, http.MethodPut, path, "{"+edit+"}").Code)
		assert.Contains(t, send(t.Context(), controls, http.MethodGet, path, "").Body.String(), edit)
	}
}

func TestControlsNameWhatTheyRefuse(t *testing.T) {
	controls := newSimulator(simulator.NewMemory()).Controls()
	for _, c := range []struct{ path, body, named string }{
		{"cards/" + iccid, `{"usage_bytes":-1}`, "usage_bytes"},
		{"cards/" + iccid, `{"usage_mb":1}`, "usage_mb"},
		{"cards/" + iccid, `{"stop_reason":"whim"}`, "stop_reason"},
		{"cards/a%20b", `{}`, "iccid"},
		{"faults/cisco", `{"error_rate":2}`, "error_rate"},
		{"faults/cisco", `{"latency_ms":"slow"}`, "latency_ms"},
		{"faults/mobile", `{}`, "protocol"},
	} {
		response := send(t.Context(), controls, http.MethodPut, "/control/"+c.path, c.body)
		assert.Equal(t, http.StatusBadRequest, response.Code, c.body)
		assert.Contains(t, response.Body.String(), c.named)
	}
}

func TestPeaksAndThrottlingCountWithinAnyOneSecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sim := newSimulator(simulator.NewMemory())
		const device = "/cisco/rws/api/v1/devices/" + iccid
		read := func() int { return send(t.Context(), sim, http.MethodGet, device+"/ctdUsages", "").Code }
		require.NoError(t, sim.SetFaults(t.Context(), "cisco", simulator.Faults{LatencyMS: 100, CallsPerSecond: 4}))

		var together sync.WaitGroup
		for _, want := range []int{http.StatusOK, http.StatusBadRequest, http.StatusBadRequest} {
			together.Go(func() { assert.Equal(t, want, read(), "Cisco takes one call at a time") })
			synctest.Wait()
		}
		together.Wait()
		assert.Equal(t, http.StatusOK, send(t.Context(), sim, http.MethodPut, device, `{"status":"DEACTIVATED"}`).Code)
		assert.Contains(t, send(t.Context(), sim, http.MethodGet, device+"/ctdUsages", "").Body.String(), "40000029")
		time.Sleep(time.Second)
		assert.Equal(t, http.StatusOK, read())

		assert.Equal(t, map[simulator.Kind]simulator.Peak{
			simulator.KindDetails: {Calls: 5, Concurrent: 3, PerSecond: 4},
			simulator.KindCommand: {Calls: 1, Concurrent: 1, PerSecond: 1},
			simulator.KindAll:     {Calls: 6, Concurrent: 3, PerSecond: 5},
		}, sim.Peaks("cisco"))
		assert.Contains(t, send(t.Context(), sim.Controls(), http.MethodGet, "/control/peaks", "").Body.String(), `"calls":6`)
		send(t.Context(), sim.Controls(), http.MethodDelete, "/control/peaks", "")
		assert.Zero(t, sim.Peaks("cisco")[simulator.KindAll])
	})
}
