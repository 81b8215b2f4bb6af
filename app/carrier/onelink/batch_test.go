package onelink

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

var numbered = []carrier.Card{{ICCID: "898604A1", MSISDN: "1440000000001"}, {ICCID: "898604A2", MSISDN: "1440000000002"}}

// expecting answers one path, and checks the fields beside the token and transid.
func expecting(t *testing.T, path string, fields map[string]string, reply string) *gateway {
	return open(t, routes{path: func(w http.ResponseWriter, r *http.Request) {
		var sent map[string]string
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&sent))
		delete(sent, "token")
		delete(sent, "transid")
		assert.Equal(t, fields, sent)
		carriertest.OK(reply)(w, r)
	}}).(*gateway)
}

func answering(t *testing.T, fields string) *gateway {
	return replies.Open(t, success(fields)).(*gateway)
}

func TestMonthlyFiguresAreFoundByICCID(t *testing.T) {
	g := expecting(t, "/query/sim-data-usage-monthly/batch", map[string]string{"iccids": "A_B_C_D_E", "queryDate": "202412"}, success(
		`"dataAmountList":[{"iccid":"E","dataAmount":"-1"},{"iccid":"C","dataAmount":" "},{"iccid":"B","dataAmount":"0"},{"iccid":"a","dataAmount":"1.50"}]`))
	newYear := time.Date(2025, 1, 1, 4, 0, 0, 0, carrier.China)
	figures := g.DayEnds(t.Context(), []carrier.Card{{ICCID: "A"}, {ICCID: "B"}, {ICCID: "C"}, {ICCID: "D"}, {ICCID: "E"}}, newYear)
	december := carrier.DayEndPeriod(newYear)
	assert.Equal(t, []carrier.Figure{
		{Period: december, Bytes: 1536, Found: true}, {Period: december, Found: true}, {Period: december, Blank: true}, {Period: december},
	}, figures[:4])
	carriertest.Failure(t, carrier.Retry, figures[4].Err)
}

func TestABatchChangeHasItsOwnOperationNumbers(t *testing.T) {
	for want, operType := range map[carrier.State]string{carrier.Stopped: "9", carrier.Running: "11"} {
		fields := map[string]string{"msisdns": "1440000000001_1440000000002", "operType": operType, "reason": "01"}
		jobID, err := expecting(t, "/change/sim-status/batch", fields, success(`"jobId":"900000000000000001"`)).StartChange(t.Context(), numbered, want)
		require.NoError(t, err)
		assert.Equal(t, "900000000000000001", jobID)
	}
	_, err := answering(t, "").StartChange(t.Context(), numbered, carrier.Stopped)
	assert.False(t, carriertest.Failure(t, carrier.Retry, err).NoEffect, "a job may run though it has no id")
	_, err = answering(t, "").StartChange(t.Context(), []carrier.Card{{MSISDN: "1_2"}}, carrier.Stopped)
	assert.True(t, carriertest.Failure(t, carrier.GiveUp, err).NoEffect)
}

func TestOnlyACardThatAJobNamesCountsAsChanged(t *testing.T) {
	done := success(`"jobStatus":"2","resultList":[{"status":"0","message":"正确","resultType":"1","resultId":"1440000000001"}]`)
	result, err := expecting(t, "/query/sim-batch-result", map[string]string{"jobId": "9"}, done).ChangeResult(t.Context(), "9", numbered)
	require.NoError(t, err)
	require.NoError(t, result.Errs[0])
	assert.False(t, carriertest.Failure(t, carrier.Retry, result.Errs[1]).NoEffect)

	for code, finished := range map[string]bool{"0": false, "1": false, "4": true} {
		result, err := answering(t, `"jobStatus":"`+code+`"`).ChangeResult(t.Context(), "9", numbered)
		require.NoError(t, err)
		assert.Equal(t, finished, result.Finished, code)
		assert.NotContains(t, result.Errs, nil)
	}
	_, err = answering(t, `"jobStatus":"5"`).ChangeResult(t.Context(), "9", numbered)
	carriertest.Failure(t, carrier.Retry, err)
}

func TestAShortPageIsNotTakenForASmallerGroup(t *testing.T) {
	fields := map[string]string{"groupId": "7", "pageSize": "50", "startNum": "2"}
	page, err := expecting(t, "/query/group-member", fields, success(`"totalCount":"51","memberList":[{"memberNum":"144"}]`)).Members(t.Context(), "7", 2)
	require.NoError(t, err)
	assert.Equal(t, carrier.MemberPage{Cards: []carrier.Card{{MSISDN: "144"}}, Total: 51}, page)

	for _, reply := range []string{``, `"totalCount":"2","memberList":[{"memberNum":"144"}]`, `"totalCount":1,"memberList":[{}],"groupList":[{}]`} {
		_, err := answering(t, reply).Members(t.Context(), "7", 1)
		carriertest.Failure(t, carrier.Retry, err)
		_, err = answering(t, reply).Groups(t.Context(), 1)
		carriertest.Failure(t, carrier.Retry, err)
	}
}

func TestAGroupsAmountsAreInKilobytes(t *testing.T) {
	used, err := answering(t, `"useAmount":"2.5"`).GroupUsage(t.Context(), "7")
	require.NoError(t, err)
	assert.EqualValues(t, 2560, used)
	_, err = answering(t, "").GroupUsage(t.Context(), "7")
	carriertest.Failure(t, carrier.Retry, err)

	allowance, err := answering(t, `"flowPoolSharingInfo":[{"totalAmount":"10","useAmount":"10"},{"totalAmount":"20","useAmount":"1"}]`).
		GroupAllowance(t.Context(), "7")
	require.NoError(t, err)
	assert.Equal(t, carrier.Allowance{Bytes: 30 << 10, UsedBytes: 11 << 10}, allowance)
}
