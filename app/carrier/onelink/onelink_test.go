package onelink

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

const (
	sampleToken   = `{"status":"0","message":"正确","result":[{"token":"demo-token-0001","ttl":3600}]}`
	sampleExpired = `{"status":"12021","message":"TOKEN不存在或已过期，请重新获取","result":[]}`
)

var (
	card    = carrier.Card{ICCID: "898604A0000000000001"}
	replies = carriertest.Replies{Card: card, Open: func(t testing.TB, reply string) carrier.Gateway {
		return open(t, routes{"/": carriertest.OK(reply)})
	}}
)

type routes map[string]http.HandlerFunc

// open serves the routes, and a token unless they have their own.
func open(t testing.TB, handlers routes) carrier.Gateway {
	mux := http.NewServeMux()
	if handlers["/get/token"] == nil {
		mux.Handle("/get/token", carriertest.OK(sampleToken))
	}
	for path, handler := range handlers {
		mux.Handle(path, handler)
	}
	return Adapter.Open(carriertest.Config(t, mux))
}

func success(fields string) string {
	return `{"status":"0","message":"正确","result":[{` + fields + `}]}`
}

func refusal(code string) string { return `{"status":"` + code + `","message":"no","result":[]}` }

func status(code string) string {
	return success(`"cardStatus":"` + code + `","lastChangeDate":"2025-01-02 09:00:00"`)
}

func stopReason(flags string) http.HandlerFunc {
	return carriertest.OK(success(`"stopReason":"` + flags + `"`))
}

func TestTransIDVector(t *testing.T) {
	assert.Equal(t, "1000012025011510030400000001", transID("100001", time.Date(2025, 1, 15, 2, 3, 4, 0, time.UTC), 1))
}

func TestUsageReplies(t *testing.T) {
	replies.Counters(t, map[string]int64{
		success(`"dataAmount":"20480.00","apnUseAmountList":[{"apnName":"CMIOT","apnUseAmount":"20480.00","pccCodeUseAmountList":[]}]`): 20 << 20,
		success(`"dataAmount":" ","apnUseAmountList":[]`): 0,
		success(`"dataAmount":""`):                        0,
		success(`"dataAmount":1.5`):                       1536,
	})
	replies.NoCounters(t, "", "<html>", "{}", "null", refusal("0"), refusal("54321"), `{"status":"0","result":[null]}`,
		success(""), success(`"dataAmount":null`), success(`"dataAmount":"-1"`), success(`"dataAmount":"2MB"`), success(`"dataAmount":false`),
		success(`"dataAmountList":[{"iccid":"898604A0000000000001","dataAmount":"0"}]`))
}

func TestStatusCodesOfBothPlatformsAreText(t *testing.T) {
	replies.States(t, status, map[carrier.State][]string{
		carrier.Running:   {"2", "00"},
		carrier.Stopped:   {"4", "02", "01", "8", "03"},
		carrier.Inactive:  {"1", "6", "7", "06", "07"},
		carrier.Cancelled: {"9", "04"},
		"":                {"", "0", "3", "05", "99"},
	})
}

func TestRealNameReplies(t *testing.T) {
	replies.RealNames(t, map[string]bool{
		success(`"realNameStatus":"1","reason":""`): true,
		success(`"realNameStatus":"0"`):             false,
		success(`"realNameStatus":""`):              false,
	}, success(""))
}

func TestStopReasons(t *testing.T) {
	for flags, want := range map[string][]carrier.StopReason{
		"000000002000": {carrier.ReasonRequested},
		"220220000220": {
			carrier.ReasonProductEnded, carrier.ReasonDeviceChanged, carrier.ReasonManagement,
			carrier.ReasonCredit, carrier.ReasonOutOfRegion, carrier.ReasonForced,
		},
		"002000000002": {carrier.ReasonOther},
		"000000000000": nil,
		"2":            nil,
		`"broken`:      nil,
	} {
		gateway := open(t, routes{"/query/sim-status": carriertest.OK(status("4")), "/query/sim-stop-reason": stopReason(flags)})
		got, err := gateway.Status(t.Context(), card)
		require.NoError(t, err)
		assert.Equal(t, carrier.Status{State: carrier.Stopped, Reasons: want}, got, flags)
	}
}

func TestCommandsArePostedWithTheSingleCallsNumbers(t *testing.T) {
	sent := make(chan map[string]string, 2)
	gateway := open(t, routes{"POST /change/sim-status": func(w http.ResponseWriter, r *http.Request) {
		var fields map[string]string
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&fields))
		assert.Empty(t, r.URL.RawQuery)
		delete(fields, "transid")
		sent <- fields
		carriertest.OK(success(`"iccid":"898604A0000000000001"`))(w, r)
	}})
	_, err := gateway.Stop(t.Context(), card)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"token": "demo-token-0001", "iccid": card.ICCID, "operType": "0"}, <-sent)
	_, err = gateway.Resume(t.Context(), card)
	require.NoError(t, err)
	assert.Equal(t, "1", (<-sent)["operType"])
}

func TestAFailedResumeIsSortedByTheCardsStatus(t *testing.T) {
	const requested = "000000002000"
	for _, c := range []struct {
		name, reply, status, reason string
		remedy                      carrier.Remedy
		noEffect                    bool
	}{
		{"an unknown code, as in a cool-down", refusal("54321"), "4", requested, carrier.Retry, true},
		{"an unknown code and a second reason", refusal("54321"), "4", "020000002000", carrier.GiveUp, true},
		{"the code for a stop reason", refusal("12141"), "4", "", carrier.GiveUp, true},
		{"never activated", refusal("54321"), "7", "", carrier.GiveUp, true},
		{"no such card", refusal("11011"), "", "", carrier.GiveUp, true},
		{"another customer's card", refusal("12007"), "", "", carrier.GiveUp, true},
		{"the other code for that", refusal("12008"), "", "", carrier.GiveUp, true},
		{"busy", refusal("13000"), "4", requested, carrier.Wait, false},
		{"unreadable", "<html>", "4", requested, carrier.Retry, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := open(t, routes{
				"/change/sim-status":     carriertest.OK(c.reply),
				"/query/sim-status":      carriertest.OK(status(c.status)),
				"/query/sim-stop-reason": stopReason(c.reason),
			}).Resume(t.Context(), card)
			assert.Equal(t, c.noEffect, carriertest.Failure(t, c.remedy, err).NoEffect)
		})
	}
}

func TestAnEchoedTokenOrPasswordIsHidden(t *testing.T) {
	echo := fmt.Sprintf(`{"status":"1","message":"demo-token-0001 of %s\u0000%s"}`, carriertest.Login.AppID, carriertest.Login.Secret)
	_, err := replies.Open(t, echo).Status(t.Context(), card)
	assert.EqualError(t, err, "OneLink answered 1: *** of *** ***")
}
