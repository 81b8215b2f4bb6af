package cisco

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

func TestAClosingFigureAddsUpEveryPlanAndZone(t *testing.T) {
	sample := `{"iccid":"` + card.ICCID + `","cycleStartDate":"2025-01-26T16:00:00.000Z","deviceCycleUsageInZones":{
		"small, 1":[{"dataUsage":100,"dataUsageUnit":"bytes"},{"dataUsage":null,"dataUsageUnit":null}],
		"large, 2":[{"dataUsage":20,"dataUsageUnit":"bytes"}]}}`
	start := time.Date(2025, 1, 27, 0, 0, 0, 0, carrier.China)
	cycle := carrier.Period{Start: start, End: start.AddDate(0, 1, 0)}
	closing := func(from, to string) carrier.Figure {
		return open(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			assert.Equal(t, "/rws/api/v1/devices/"+card.ICCID+"/usageInZone?cycleStartDate=2025-01-27%2B08%3A00", r.RequestURI)
			carriertest.OK(strings.Replace(sample, from, to, 1))(w, r)
		})).(*gateway).Closings(t.Context(), []carrier.Card{card}, cycle)[0]
	}
	assert.Equal(t, carrier.Figure{Period: cycle, Bytes: 120, Found: true}, closing("", ""))
	assert.Equal(t, carrier.Figure{Period: cycle, Blank: true}, closing("deviceCycleUsageInZones", "other"))
	for from, to := range map[string]string{"2025-01-26": "2025-02-26", "bytes": "MB", ":100": ":-100"} {
		carriertest.Failure(t, carrier.Retry, closing(from, to).Err)
	}
}
