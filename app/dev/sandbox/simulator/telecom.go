package simulator

import (
	"context"
	"crypto/md5"
	"encoding/hex"
	"fmt"
	"net/http"
	"regexp"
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

	telecomNumber = regexp.MustCompile(`^[0-9]{1,20}$`)
)

func (s *Simulator) routeTelecom() {
	s.route(telecom, "GET /openapi/v1/prodinst/getSIMList", KindSignIn, telecomSigned(telecomCards))
	s.route(telecom, "GET /api/v1/openbill/queryTraffic", KindUsage, telecomAbout(telecomUsage))
	s.route(telecom, "GET /openapi/v1/prodinst/queryCardMainStatus", KindStatus, telecomAbout(telecomStatus))
	s.route(telecom, "GET /5gcmp/openapi/v1/common/disabledNumberService", KindCommand, telecomAbout(telecomOrder))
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
		number := c.URL.Query().Get("access_number")
		if !telecomNumber.MatchString(number) {
			return answer(c, "")
		}
		if c.sim.ICCIDOf == nil {
			return answer(c, number)
		}
		iccid, err := c.sim.ICCIDOf(c.Context(), number)
		if err != nil {
			return reply{}, err
		}
		if err := c.sim.passNumberTo(c.Context(), iccid); err != nil {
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
		card.BytesPerHour = old.BytesPerHour
		card.RealName = old.RealName
		card.Stopped = old.Stopped
		card.StopReason = old.StopReason
	})
	if err != nil {
		return err
	}
	_, err = s.Cards.Update(ctx, predecessor, func(card *Card) { card.Cancelled = true })
	return err
}

// telecomCards lists no card, since the simulator knows every ICCID.
func telecomCards(c *call) (reply, error) {
	page := c.URL.Query().Get("pageIndex")
	if !telecomNumber.MatchString(page) {
		return jsonReply(http.StatusOK, object{"resultCode": telecomBadParameter.code, "resultMsg": telecomBadParameter.text})
	}
	return jsonReply(http.StatusOK, object{"resultCode": "0", "resultMsg": "ok", "description": object{"pageIndex": page, "simList": []object{}}})
}

func telecomUsage(c *call, iccid string) (reply, error) {
	const wrapper = `<root><web:NEW_DATA_TICKET_QRsp xmlns:web="http://www.example.org/webservice">%s</web:NEW_DATA_TICKET_QRsp></root>`
	card, outcome, err := c.read(iccid)
	if why, refused := telecomRefusals[outcome]; refused {
		return xmlReply(wrapper, fmt.Sprintf("<IRESULT>%s</IRESULT><SMSG>%s</SMSG>", why.code, why.text)), err
	}
	// Assumed: when each unit is chosen.
	total := c.usage(card, 20) + "MB"
	if used := c.faults.counter(card); used >= 1<<30 {
		total = c.usage(card, 30) + "GB"
	} else if used < 1<<20 {
		total = c.usage(card, 10) + "KB"
	}
	return xmlReply(wrapper, fmt.Sprintf("<IRESULT>0</IRESULT><TOTAL_BYTES_CNT>%s</TOTAL_BYTES_CNT><number>%s</number>",
		total, c.URL.Query().Get("access_number"))), err
}

func telecomStatus(c *call, iccid string) (reply, error) {
	card, outcome, err := c.read(iccid)
	if err != nil {
		return reply{}, err
	}
	if card.Cancelled && c.URL.Query().Get("queryDropCard") != "true" {
		outcome = unknownCard
	}
	words := stateWords{running: "4", stopped: choose(card.imposed(), "6", "5"), inactive: "1", cancelled: "7"}
	if why, refused := telecomRefusals[outcome]; refused {
		return jsonReply(http.StatusOK, object{"result": why.code, "resultMsg": why.text})
	}
	return jsonReply(http.StatusOK, object{
		"result": "0", "resultMsg": "ok", "authStatus": choose(card.RealName, "1", "0"), "netBlockStatusName": "未断网",
		"productInfo": []object{{"productMainStatusCd": card.state(words)}},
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

// xmlReply escapes nothing: its values are digits and the simulator's own words.
func xmlReply(format string, values ...any) reply {
	return reply{http.StatusOK, "application/xml", fmt.Appendf(nil, format, values...)}
}
