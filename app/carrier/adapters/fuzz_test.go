package adapters_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/adapters"
	"simdesk/app/carrier/carriertest"
)

// FuzzReplies gives one reply to every call of every adapter.
func FuzzReplies(f *testing.F) {
	for _, seed := range []string{
		``, `null`, `[]`, "<a>\xff\x00</a>", `<?xml version="1.0" encoding="demo-key"?><a/>`,
		`{"status":"0","result":[{"dataAmount":"20480.00","cardStatus":"4","stopReason":"020000002000","realNameStatus":"1"}]}`,
		`{"status":"0","result":[{"dataAmount":"demo-token","cardStatus":"demo-token"}]}`,
		`{"status":"0000","data":{"resultCode":"0000","terminals":[{"iccid":"898604A0000000000001","simStatus":"2","monthToDateDataUsage":"20.5"}]}}`,
		`{"result":"0","authStatus":"1","productInfo":[{"productMainStatusCd":"4"}]}`,
		`<root><IRESULT>0</IRESULT><TOTAL_BYTES_CNT>12.50MB</TOTAL_BYTES_CNT></root>`,
		`{"iccid":"898604A0000000000001","status":"ACTIVATED","ctdDataUsage":20971520}`,
		`{"status":"0","result":[{"dataAmountList":[{"iccid":"898604A0000000000001","dataAmount":"demo-token"}],"totalCount":"demo-token","jobStatus":"3"}]}`,
		`{"code":0,"data":[{"accessNumber":"1410000000001","status":"1","statusDesc":"demo-key"}]}`,
		`{"status":"9","code":9,"errorCode":"9","message":"demo-key\u0000","msg":"demo-key\n","errorMessage":"demo-key"}`,
		`{"status":"9","message":"` + strings.Repeat("错", 2000) + `"}`,
	} {
		f.Add(seed, true)
		f.Add(seed, false)
	}

	var answer atomic.Value
	mux := http.NewServeMux()
	mux.Handle("/get/token", carriertest.OK(`{"status":"0","result":[{"token":"demo-token"}]}`))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { answer.Load().(http.HandlerFunc)(w, r) })
	config := carriertest.Config(f, mux)

	f.Fuzz(func(t *testing.T, reply string, ok bool) {
		answer.Store(carriertest.Answer(http.StatusBadRequest, reply))
		if ok {
			answer.Store(carriertest.OK(reply))
		}
		for _, adapter := range adapters.All() {
			gateway := adapter.Open(config)
			counters := gateway.Counters(t.Context(), []carrier.Card{card})
			require.Len(t, counters, 1)
			assert.GreaterOrEqual(t, counters[0].Bytes, int64(0))
			assert.True(t, ok || counters[0].Err != nil)

			status, statusErr := gateway.Status(t.Context(), card)
			assert.Equal(t, statusErr == nil, status.State != "")
			_, realNameErr := gateway.RealName(t.Context(), card)
			change, resumeErr := gateway.Resume(t.Context(), card)
			assert.Equal(t, resumeErr == nil, change.Status.State == carrier.Running)

			for _, err := range append(abilityErrors(t, gateway), counters[0].Err, statusErr, realNameErr, resumeErr) {
				if err != nil {
					checkFitToStore(t, err, adapter.Name == "onelink")
				}
			}
		}
	})
}

// abilityErrors makes every optional call that a gateway has.
func abilityErrors(t *testing.T, gateway carrier.Gateway) (errs []error) {
	ctx := t.Context()
	cards := []carrier.Card{card}
	var figures []carrier.Figure
	if reader, ok := gateway.(carrier.DayEndReader); ok {
		figures = reader.DayEnds(ctx, cards, at(3, 10, 4))
	}
	if reader, ok := gateway.(carrier.ClosingReader); ok {
		figures = append(figures, reader.Closings(ctx, cards, carrier.Period{Start: at(2, 1, 0), End: at(3, 1, 0)})...)
	}
	for _, figure := range figures {
		assert.GreaterOrEqual(t, figure.Bytes, int64(0))
		assert.False(t, figure.Found && figure.Err != nil)
		errs = append(errs, figure.Err)
	}
	if reader, ok := gateway.(carrier.StatusBatchReader); ok {
		errs = append(errs, reader.Statuses(ctx, cards)[0].Err)
	}
	if identifier, ok := gateway.(carrier.Identifier); ok {
		errs = append(errs, identifier.Identify(ctx, cards)[0].Err)
	}
	if changer, ok := gateway.(carrier.BatchChanger); ok {
		_, startErr := changer.StartChange(ctx, cards, carrier.Running)
		result, resultErr := changer.ChangeResult(ctx, "1", cards)
		errs = append(append(errs, startErr, resultErr), result.Errs...)
	}
	if reader, ok := gateway.(carrier.GroupReader); ok {
		_, listErr := reader.Groups(ctx, 1)
		_, membersErr := reader.Members(ctx, "1", 1)
		_, usageErr := reader.GroupUsage(ctx, "1")
		_, allowanceErr := reader.GroupAllowance(ctx, "1")
		errs = append(errs, listErr, membersErr, usageErr, allowanceErr)
	}
	return errs
}

func checkFitToStore(t *testing.T, err error, hasToken bool) {
	var failure *carrier.Error
	require.ErrorAs(t, err, &failure)
	assert.True(t, utf8.ValidString(failure.Message))
	assert.Less(t, utf8.RuneCountInString(failure.Message), 500)
	assert.NotContains(t, failure.Message, "\x00")
	assert.NotContains(t, failure.Message, carriertest.Login.Secret)
	if hasToken {
		assert.NotContains(t, failure.Message, "demo-token")
	}
}
