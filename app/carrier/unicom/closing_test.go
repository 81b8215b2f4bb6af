package unicom

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

func TestAClosingFigureInDoubtIsNoFigure(t *testing.T) {
	start := time.Date(2024, 12, 27, 0, 0, 0, 0, carrier.China)
	cycle := carrier.Period{Start: start, End: start.AddDate(0, 1, 0)}
	closing := func(fields string) carrier.Figure {
		return Adapter.Open(carriertest.Config(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var sent request
			assert.NoError(t, json.NewDecoder(r.Body).Decode(&sent))
			assert.Equal(t, "/wsGetTerminalUsage/V1/1Main/vV1.1 202501", r.URL.Path+" "+sent.Data.BillingCycle)
			carriertest.OK(`{"status":"0000","data":{"resultCode":"0000"`+fields+`}}`)(w, r)
		}))).(*gateway).Closings(t.Context(), []carrier.Card{{ICCID: "89860625000000000014"}}, cycle)[0]
	}
	assert.Equal(t, carrier.Figure{Period: cycle, Bytes: 2048, Found: true}, closing(`,"totalDataVolume":"2048.0","cycleStartDate":"2024-12-27"`))
	assert.Equal(t, carrier.Figure{Period: cycle}, closing(""))
	for _, fields := range []string{`,"totalDataVolume":"20.5"`, `,"totalDataVolume":"20","cycleStartDate":"2025-01-27"`} {
		carriertest.Failure(t, carrier.Retry, closing(fields).Err)
	}
}
