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

			for _, err := range []error{counters[0].Err, statusErr, realNameErr, resumeErr} {
				if err != nil {
					checkFitToStore(t, err, adapter.Name == "onelink")
				}
			}
		}
	})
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
