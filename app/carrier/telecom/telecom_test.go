package telecom

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

const (
	sampleUsage  = `<root><web:NEW_DATA_TICKET_QRsp xmlns:web="http://www.example.org/webservice"><IRESULT>0</IRESULT><TOTAL_BYTES_CNT>12.50MB</TOTAL_BYTES_CNT><number>1410000000001</number></web:NEW_DATA_TICKET_QRsp></root>`
	sampleStatus = `{"result":"0","resultMsg":"ok","authStatus":"1","netBlockStatusName":"未断网","productInfo":[{"productMainStatusCd":"4","productMainStatusName":"在用"}]}`
)

var (
	card    = carrier.Card{ICCID: "8986112500000000001", MSISDN: "1410000000001"}
	replies = carriertest.Replies{Card: card, Open: func(t testing.TB, reply string) carrier.Gateway {
		return Adapter.Open(carriertest.Config(t, carriertest.OK(reply)))
	}}
)

func total(text string) string { return strings.Replace(sampleUsage, "12.50MB", text, 1) }

func TestSigningVectors(t *testing.T) {
	get := request{query: url.Values{"needDtl": {"0"}, "access_number": {"1410000000001"}}}
	assert.Equal(t, "6430383136376330343664646438386462333630393132643735343661343330", get.sign("demo-secret", "20250115020304"))
}

func TestUsageReplies(t *testing.T) {
	replies.Counters(t, map[string]int64{
		sampleUsage: 13107200, total("0.00MB"): 0, total("1.5KB"): 1536, total("2 GB"): 2 << 30,
		`<r> <iresult>0</iresult> <total_bytes_cnt> 1MB </total_bytes_cnt> </r>`:                              1 << 20,
		`<?xml version="1.0" encoding="GBK"?>` + strings.Replace(sampleUsage, "1410000000001", "\xb3\xc9", 1): 13107200,
	})
	replies.NoCounters(t, "", "<html></html>", `{"code":0}`, `{"code":7,"msg":"no"}`, sampleUsage[:len(sampleUsage)-7],
		total(""), total("12.50"), total("MB"), total("1TB"), total("8Mb"), total("-1MB"),
		total("1MB</TOTAL_BYTES_CNT><TOTAL_BYTES_CNT>2MB"), strings.Replace(sampleUsage, ">0<", ">-1<", 1))
}

func TestStatusCodes(t *testing.T) {
	replies.States(t, func(code string) string { return strings.Replace(sampleStatus, `"4"`, `"`+code+`"`, 1) }, map[carrier.State][]string{
		carrier.Running:   {"4"},
		carrier.Stopped:   {"5", "6"},
		carrier.Inactive:  {"1", "2", "3"},
		carrier.Cancelled: {"7"},
		"":                {"", "8"},
	})
}

func TestACardWhoseDataIsCutIsNotRunning(t *testing.T) {
	status, err := replies.Open(t, strings.Replace(sampleStatus, "未断网", "已断网", 1)).Status(t.Context(), card)
	require.NoError(t, err)
	assert.Equal(t, carrier.Status{State: carrier.Stopped, Reasons: []carrier.StopReason{carrier.ReasonOther}}, status)
}

func TestRealNameReplies(t *testing.T) {
	replies.RealNames(t, map[string]bool{sampleStatus: true, `{"result":"0","authStatus":"0"}`: false},
		`{"result":"0"}`, `{"result":"0","code":5,"authStatus":"1"}`)
}

func TestKnownCodesAreSorted(t *testing.T) {
	for reply, want := range map[string]carrier.Error{
		`<r><result>100008</result><resultMsg>no</resultMsg></r>`:                            {Remedy: carrier.Retry, Kind: carrier.KindRefused, Message: "Telecom answered 100008: no", NoEffect: true},
		`<SvcCont><Response><RspCode>-9</RspCode><RspDesc>no</RspDesc></Response></SvcCont>`: {Remedy: carrier.Retry, Kind: carrier.KindUnavailable, Message: "Telecom answered -9: no"},
		`{"code":101004,"msg":"no"}`:                                                         {Remedy: carrier.Wait, Kind: carrier.KindThrottled, Message: "Telecom answered 101004: no", NoEffect: true},
		`{"code":101006,"msg":"no"}`:                                                         {Remedy: carrier.Wait, Kind: carrier.KindUnavailable, Message: "Telecom answered 101006: no"},
	} {
		_, err := replies.Open(t, reply).Stop(t.Context(), card)
		assert.Equal(t, &want, err)
	}
}

func TestAStopIsOrder19WithAnEmptyAccountCode(t *testing.T) {
	gateway := Adapter.Open(carriertest.Config(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/5gcmp/openapi/v1/common/disabledNumberService?access_number=1410000000001&acctCd=&orderTypeId=19", r.RequestURI)
		assert.Equal(t, http.MethodGet, r.Method)
		assert.Empty(t, r.TransferEncoding)
		carriertest.OK("<r><result>0</result></r>")(w, r)
	})))
	_, err := gateway.Stop(t.Context(), card)
	require.NoError(t, err)
}

func TestACardWithoutANumberNeedsAPerson(t *testing.T) {
	for _, number := range []string{"", "+8614100", "1&orderTypeId=20"} {
		_, err := replies.Open(t, sampleStatus).Stop(t.Context(), carrier.Card{ICCID: card.ICCID, MSISDN: number})
		assert.True(t, carriertest.Failure(t, carrier.GiveUp, err).NoEffect)
	}
}

func TestAUsageErrorComesWithItsText(t *testing.T) {
	for _, reply := range []string{`<r><IRESULT>-1</IRESULT><SMSG>无权限</SMSG></r>`, `{"IRESULT":"-1","SMSG":"无权限"}`} {
		usage := replies.Open(t, reply).Counters(t.Context(), []carrier.Card{card})[0]
		assert.EqualError(t, usage.Err, "Telecom answered -1: 无权限")
	}
}

// expecting answers only the one request.
func expecting(t *testing.T, uri, reply string) carrier.Gateway {
	return Adapter.Open(carriertest.Config(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "GET "+uri, r.Method+" "+r.RequestURI)
		carriertest.OK(reply)(w, r)
	})))
}

func TestTheStatusQueryIncludesCancelledCards(t *testing.T) {
	gateway := expecting(t, "/openapi/v1/prodinst/queryCardMainStatus?access_number=1410000000001&queryDropCard=true", sampleStatus)
	_, err := gateway.Status(t.Context(), card)
	require.NoError(t, err)
}

func TestTheAccountTestListsTheFirstPageOfCards(t *testing.T) {
	const uri = "/openapi/v1/prodinst/getSIMList?pageIndex=1"
	const page = `{"resultCode":"0","resultMsg":"ok","description":{"pageIndex":"1","simList":[{"accNumber":"1410000000001","simStatus":["4"]}]}}`
	require.NoError(t, expecting(t, uri, page).Test(t.Context()))
	assert.EqualError(t, expecting(t, uri, `{"resultCode":"-2","resultMsg":"no"}`).Test(t.Context()), "Telecom answered -2: no")
}
