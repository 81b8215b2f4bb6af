package cisco

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

const (
	sampleUsage   = `{"iccid":"8944000000000000001","status":"ACTIVATED","ratePlan":"demo","ctdDataUsage":20971520,"overageLimitReached":false,"overageLimitOverride":"DEFAULT"}`
	sampleUnknown = `{"errorMessage":"Resource not found - Invalid ICCID.","errorCode":"20000001"}`
	sampleBasic   = "Basic ZGVtby11c2VyOmRlbW8ta2V5"
)

var (
	card    = carrier.Card{ICCID: "8944000000000000001"}
	replies = carriertest.Replies{Card: card, Open: func(t testing.TB, reply string) carrier.Gateway {
		return open(t, carriertest.OK(reply))
	}}
)

func open(t testing.TB, handler http.HandlerFunc) carrier.Gateway {
	return Adapter.Open(carriertest.Config(t, handler))
}

func used(value string) string { return strings.Replace(sampleUsage, "20971520", value, 1) }

func TestUsageReplies(t *testing.T) {
	replies.Counters(t, map[string]int64{sampleUsage: 20 << 20, used("0"): 0})
	replies.NoCounters(t, "", "{}", used("null"), used(`""`), used("-1"), strings.Replace(sampleUsage, "0001", "0002", 1))
}

func TestStatuses(t *testing.T) {
	replies.States(t, func(code string) string { return strings.Replace(sampleUsage, "ACTIVATED", code, 1) }, map[carrier.State][]string{
		carrier.Running:   {"ACTIVATED"},
		carrier.Stopped:   {"DEACTIVATED", "RETIRED"},
		carrier.Inactive:  {"ACTIVATION_READY", "TEST_READY", "INVENTORY"},
		carrier.Cancelled: {"PURGED", "REPLACED"},
		"":                {"", "TRIAL"},
	})
}

func TestAStopIsAPutWithBasicAuthentication(t *testing.T) {
	_, err := open(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.JSONEq(t, `{"status":"DEACTIVATED"}`, string(body))
		assert.Equal(t, "PUT /rws/api/v1/devices/8944000000000000001", r.Method+" "+r.RequestURI)
		assert.Equal(t, sampleBasic, r.Header.Get("Authorization"))
		carriertest.OK(`{"iccid":"8944000000000000001"}`)(w, r)
	}).Stop(t.Context(), card)
	require.NoError(t, err)
}

func TestErrorsAreSortedAndHideTheCredentials(t *testing.T) {
	for _, c := range []struct {
		status int
		code   string
		remedy carrier.Remedy
		kind   carrier.Kind
	}{
		{401, "10000001", carrier.Wait, carrier.KindCredentials},
		{400, "10000024", carrier.Wait, carrier.KindRefused},
		{400, "40000029", carrier.Wait, carrier.KindThrottled},
		{429, "1", carrier.Wait, carrier.KindThrottled},
		{400, "10000030", carrier.GiveUp, carrier.KindRefused},
		{404, "20000001", carrier.GiveUp, carrier.KindUnknownCard},
		{400, "10000028", carrier.Retry, carrier.KindRefused},
		{500, "30000001", carrier.Retry, carrier.KindUnavailable},
	} {
		_, err := open(t, carriertest.Answer(c.status, `{"errorMessage":"`+sampleBasic+`","errorCode":"`+c.code+`"}`)).Stop(t.Context(), card)
		assert.Equal(t, &carrier.Error{Remedy: c.remedy, Kind: c.kind, Message: "Cisco answered " + c.code + ": Basic ***", NoEffect: c.status < 500}, err)
	}
}

func TestBeingToldOfAnUnknownCardProvesTheCredentials(t *testing.T) {
	require.NoError(t, open(t, carriertest.Answer(http.StatusNotFound, sampleUnknown)).Test(t.Context()))
	require.Error(t, open(t, carriertest.Answer(http.StatusNotFound, "<html>")).Test(t.Context()))
}
