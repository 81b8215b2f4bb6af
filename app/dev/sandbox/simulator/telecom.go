package simulator

import (
	"cmp"
	"context"
	"crypto/md5"
	"encoding/hex"
	"fmt"
	"net/http"
	"strings"
	"time"
)

const telecom = "telecom"

// Assumed: every code here but 100008.
var (
	telecomBadParameter = refusal{"990001", "参数错误"}

	telecomRefusals = map[verdict]refusal{
		unknownCard: {"990002", "接入号不存在"},
		othersCard:  {"990002", "接入号不存在"},
		failingCard: {"990003", "该卡处理失败"},
		wrongState:  {"100008", "当前状态不允许此操作"},
		imposedStop: {"100008", "当前状态不允许此操作"},
	}
)

func (s *Simulator) routeTelecom() {
	s.route(telecom, "GET /openapi/v1/prodinst/getSIMList", KindSignIn, telecomSigned(telecomCards))
	s.route(telecom, "GET /api/v1/openbill/queryTraffic", KindUsage, telecomAbout(telecomUsage))
	s.route(telecom, "GET /api/v1/openbill/queryTrafficByDate", KindClosing, telecomAbout(telecomClosing))
	s.route(telecom, "GET /openapi/v1/prodinst/queryCardMainStatus", KindStatus, telecomAbout(telecomStatus))
	s.route(telecom, "GET /5gcmp/openapi/v1/common/disabledNumberService", KindCommand, telecomAbout(telecomOrder))
	s.route(telecom, "GET /5gcmp/openapi/v1/common/requestServActive", KindCommand, telecomAbout(telecomActivate))
}

func telecomSigned(answer endpoint) endpoint {
	return func(c *call) (reply, error) {
		login := c.sim.Credentials
		timestamp := c.Header.Get("Timestamp")
		digest := md5.Sum(fmt.Appendf(nil, "%s%s%s%s", c.URL.Query().Encode(), c.body, login.Secret, timestamp))
		signature := strings.ToUpper(hex.EncodeToString(hex.AppendEncode(nil, digest[:])))
		if c.Header.Get("AppKey") != login.AppID || c.Header.Get("Sign") != signature || !fresh("20060102150405", timestamp, time.UTC) {
			return plainReply(http.StatusUnauthorized), nil // Assumed.
		}
		return answer(c)
	}
}

// telecomAbout finds the card behind the call's number. An unknown one has no ICCID.
func telecomAbout(answer func(c *call, iccid string) (reply, error)) endpoint {
	return telecomSigned(func(c *call) (reply, error) {
		iccid, err := c.sim.iccidBehind(c.Context(), c.URL.Query().Get("access_number"))
		if err != nil {
			return reply{}, err
		}
		return answer(c, iccid)
	})
}

// passNumberTo gives a SIM that has taken over another's number that number's
// counter and state, and cancels the other. Assumed: that the counter carries on.
func (s *Simulator) passNumberTo(ctx context.Context, iccid string) error {
	if s.PredecessorOf == nil {
		return nil
	}
	predecessor, err := s.PredecessorOf(ctx, iccid)
	if err != nil || predecessor == "" {
		return err
	}
	s.passing.Lock()
	defer s.passing.Unlock()
	old, err := s.Card(ctx, predecessor)
	if err != nil || old.Cancelled {
		return err
	}
	_, err = s.Cards.Update(ctx, iccid, func(card *Card) {
		card.UsageBytes = max(card.UsageBytes, old.UsageBytes)
		card.MSISDN = old.MSISDN
		card.Figures = old.Figures
		card.BytesPerHour = old.BytesPerHour
		card.RealName = old.RealName
		card.Stopped = old.Stopped
		card.StopReason = old.StopReason
	})
	if err != nil {
		return err
	}
	_, err = s.Cards.Update(ctx, predecessor, func(card *Card) {
		card.Cancelled = true
		card.MSISDN = ""
	})
	return err
}

// telecomCards lists no card, since the simulator knows every ICCID.
func telecomCards(c *call) (reply, error) {
	page := c.URL.Query().Get("pageIndex")
	if !numberShape.MatchString(page) {
		return jsonReply(http.StatusOK, object{"resultCode": telecomBadParameter.code, "resultMsg": telecomBadParameter.text})
	}
	return jsonReply(http.StatusOK, object{"resultCode": "0", "resultMsg": "ok", "description": object{"pageIndex": page, "simList": []object{}}})
}

func telecomUsage(c *call, iccid string) (reply, error) {
	return c.telecomTotal(iccid, func(card Card) (int64, bool) { return c.faults.counter(card), true })
}

// telecomClosing takes whole days, the last one included. Assumed: that a card with no figure has no total.
func telecomClosing(c *call, iccid string) (reply, error) {
	first, firstErr := time.ParseInLocation("20060102", c.URL.Query().Get("startDate"), china)
	last, lastErr := time.ParseInLocation("20060102", c.URL.Query().Get("endDate"), china)
	if cmp.Or(firstErr, lastErr) != nil {
		return telecomUsageRefusal(telecomBadParameter), nil //nolint:nilerr // The caller's mistake is answered on the wire.
	}
	return c.telecomTotal(iccid, func(card Card) (int64, bool) { return c.figure(card, period{first, last.Add(day)}, c.sim.Clock.Now()) })
}

const telecomUsageWrapper = `<root><web:NEW_DATA_TICKET_QRsp xmlns:web="http://www.example.org/webservice">%s</web:NEW_DATA_TICKET_QRsp></root>`

func telecomUsageRefusal(why refusal) reply {
	return xmlReply(telecomUsageWrapper, fmt.Sprintf("<IRESULT>%s</IRESULT><SMSG>%s</SMSG>", why.code, why.text))
}

func (c *call) telecomTotal(iccid string, usage func(Card) (bytes int64, found bool)) (reply, error) {
	card, outcome, err := c.read(iccid)
	if why, refused := telecomRefusals[outcome]; refused {
		return telecomUsageRefusal(why), err
	}
	// Assumed: when each unit is chosen.
	var total string
	switch used, found := usage(card); {
	case !found:
	case used >= 1<<30:
		total = decimal(used, 30) + "GB"
	case used >= 1<<20:
		total = decimal(used, 20) + "MB"
	default:
		total = decimal(used, 10) + "KB"
	}
	return xmlReply(telecomUsageWrapper, fmt.Sprintf("<IRESULT>0</IRESULT><TOTAL_BYTES_CNT>%s</TOTAL_BYTES_CNT><number>%s</number>",
		total, c.URL.Query().Get("access_number"))), err
}

func telecomState(card Card) string {
	return card.state(stateWords{running: "4", stopped: choose(card.imposed(), "6", "5"), awaiting: "1", inTest: "2", inStock: "3", cancelled: "7"})
}

func telecomStatus(c *call, iccid string) (reply, error) {
	card, outcome, err := c.read(iccid)
	if err != nil {
		return reply{}, err
	}
	if card.Cancelled && c.URL.Query().Get("queryDropCard") != "true" {
		outcome = unknownCard
	}
	if why, refused := telecomRefusals[outcome]; refused {
		return jsonReply(http.StatusOK, object{"result": why.code, "resultMsg": why.text})
	}
	return jsonReply(http.StatusOK, object{
		"result": "0", "resultMsg": "ok", "authStatus": choose(card.RealName, "1", "0"), "netBlockStatusName": choose(card.DataOff, "已断网", "未断网"),
		"productInfo": []object{{"productMainStatusCd": telecomState(card)}},
	})
}

func telecomOrder(c *call, iccid string) (reply, error) {
	// Assumed: the root element.
	const answer = "<businessServiceResponse><result>%s</result><resultMsg>%s</resultMsg></businessServiceResponse>"
	query := c.URL.Query()
	orderType := query.Get("orderTypeId")
	if !query.Has("acctCd") || (orderType != "19" && orderType != "20") {
		return xmlReply(answer, telecomBadParameter.code, telecomBadParameter.text), nil
	}
	outcome, err := c.command(iccid, orderType == "19", 0)
	if why, refused := telecomRefusals[outcome]; refused {
		return xmlReply(answer, why.code, why.text), err
	}
	return xmlReply(answer, "0", "ok"), err
}

func telecomActivate(c *call, iccid string) (reply, error) {
	outcome, err := c.change(iccid, func(card *Card, now time.Time) verdict { return card.activate(card.Stage, now, 0) })
	if err != nil {
		return reply{}, err
	}
	if why, refused := telecomRefusals[outcome]; refused {
		return jsonReply(http.StatusOK, object{"RESULT": why.code, "SMSG": why.text})
	}
	return jsonReply(http.StatusOK, object{"RESULT": "0", "SMSG": "成功"})
}

// xmlReply escapes nothing: its values are digits and the simulator's own words.
func xmlReply(format string, values ...any) reply {
	return reply{http.StatusOK, "application/xml", fmt.Appendf(nil, format, values...)}
}
