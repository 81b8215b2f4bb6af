package telecom

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

const sampleMonth = `{"code":0,"msg":"ok","data":[{"accessNumber":"1410000000001","result":"1","unit":"MB","flowAmount":"12.50","month":"202501","status":"0","statusDesc":"ok"}]}`

var january = carrier.Period{Start: time.Date(2025, 1, 1, 0, 0, 0, 0, carrier.China), End: time.Date(2025, 2, 1, 0, 0, 0, 0, carrier.China)}

// receiving checks a request's method, address and body.
func receiving(t *testing.T, want, reply string) *gateway {
	return Adapter.Open(carriertest.Config(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		assert.Equal(t, want, r.Method+" "+r.RequestURI+" "+string(body))
		carriertest.OK(reply)(w, r)
	}))).(*gateway)
}

func TestAPostIsSignedWithItsBody(t *testing.T) {
	post := request{body: carrier.JSON(infoRequest{Numbers: []string{"1410000000001"}, Customer: "C0001"})}
	assert.Equal(t, "3830633962396664376633353566363566376635373432363932323335613032", post.sign("demo-secret", "20250115020304"))
}

func TestADayEndFigureMustNameItsMonth(t *testing.T) {
	dayEnd := func(from, to string) carrier.Figure {
		const want = `POST /api/v1/batchQry/batchQryFlowByMonth {"accessNumber":["1410000000001"],"custNumber":"demo-tenant"}`
		return receiving(t, want, strings.Replace(sampleMonth, from, to, 1)).DayEnds(t.Context(), []carrier.Card{card, {}}, january.End)[0]
	}
	assert.Equal(t, carrier.Figure{Period: january, Bytes: 13107200, Found: true}, dayEnd("", ""))
	assert.Equal(t, carrier.Figure{Period: january}, dayEnd("202501", "202502"))
	for from, to := range map[string]string{`"MB"`: `"TB"`, `"status":"0"`: `"status":"1"`, `"code":0`: `"code":7`, `"data"`: `"other"`} {
		carriertest.Failure(t, carrier.Retry, dayEnd(from, to).Err)
	}
}

func TestAClosingFigureIsAskedByItsFirstAndLastDay(t *testing.T) {
	const want = "GET /api/v1/openbill/queryTrafficByDate?access_number=1410000000001&endDate=20250131&needDtl=0&startDate=20250101 "
	assert.Equal(t, []carrier.Figure{{Period: january, Bytes: 13107200, Found: true}},
		receiving(t, want, sampleUsage).Closings(t.Context(), []carrier.Card{card}, january))
}
