package simulator

import (
	"encoding/hex"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"time"

	"github.com/emmansun/gmsm/sm3"
)

const (
	unicom = "unicom"
	// unicomMaxBatch is assumed: it is the longest list seen in use.
	unicomMaxBatch      = 50
	unicomCycleStartDay = 27
)

// Assumed: every code here but 1193, and that code's meaning.
var (
	unicomBadRequest   = refusal{"9901", "请求格式错误"}
	unicomBadSignature = refusal{"9902", "签名校验失败"}
	unicomBadParameter = refusal{"9911", "参数错误"}
	unicomBadOpenID    = refusal{"9912", "openId无效"}

	unicomRefusals = map[verdict]refusal{
		unknownCard: {"9921", "ICCID不存在"},
		othersCard:  {"9921", "ICCID不存在"},
		failingCard: {"9922", "该卡处理失败"},
		imposedStop: {"9923", "该卡不允许激活"},
		wrongState:  {"1193", "卡状态不允许此变更"},
	}

	unicomTimestamp = regexp.MustCompile(`^(.{19}) [0-9]{3}$`)
	unicomTransID   = regexp.MustCompile(`^[0-9]{23}$`)
)

type unicomData struct {
	MessageID    string   `json:"messageId"`
	OpenID       string   `json:"openId"`
	Version      string   `json:"version"`
	ICCIDs       []string `json:"iccids"`
	ICCID        string   `json:"iccid"`
	BillingCycle string   `json:"billingCycle"`
	ChangeType   string   `json:"changeType"`
	TargetValue  string   `json:"targetValue"`
}

func (s *Simulator) routeUnicom() {
	s.route(unicom, "POST /wsGetTerminalDetails/V1/1Main/vV1.1", KindDetails, unicomSigned(unicomDetails))
	s.route(unicom, "POST /wsGetTerminalUsage/V1/1Main/vV1.1", KindClosing, unicomSigned(unicomClosing))
	s.route(unicom, "POST /wsEditTerminal/V1/1Main/vV1.1", KindCommand, unicomSigned(unicomEdit))
}

// unicomSigned plays the gateway, which checks a call and passes it to the platform.
func unicomSigned(answer func(*call, unicomData) (reply, error)) endpoint {
	return func(c *call) (reply, error) {
		var request struct {
			AppID     string     `json:"app_id"`
			Timestamp string     `json:"timestamp"`
			TransID   string     `json:"trans_id"`
			Token     string     `json:"token"`
			Data      unicomData `json:"data"`
		}
		if json.Unmarshal(c.body, &request) != nil || !unicomTransID.MatchString(request.TransID) {
			return unicomTurnAway(unicomBadRequest)
		}
		login := c.sim.Credentials
		digest := sm3.Sum([]byte("app_id" + login.AppID + "timestamp" + request.Timestamp + "trans_id" + request.TransID + login.Secret))
		switch seconds := unicomTimestamp.FindStringSubmatch(request.Timestamp); {
		case request.AppID != login.AppID || request.Token != hex.EncodeToString(digest[:]):
			return unicomTurnAway(unicomBadSignature)
		case seconds == nil || !fresh(time.DateTime, seconds[1], china):
			return unicomTurnAway(unicomBadRequest)
		case request.Data.OpenID != login.Tenant:
			return request.Data.refuse(unicomBadOpenID)
		case request.Data.Version != "1.0":
			return request.Data.refuse(unicomBadParameter)
		}
		return answer(c, request.Data)
	}
}

// unicomDetails assumes the worst: that one bad card fails the whole list.
func unicomDetails(c *call, data unicomData) (reply, error) {
	if len(data.ICCIDs) == 0 || len(data.ICCIDs) > unicomMaxBatch {
		return data.refuse(unicomBadParameter)
	}
	if slices.ContainsFunc(data.ICCIDs, func(iccid string) bool { return !iccidShape.MatchString(iccid) }) {
		return data.refuse(unicomRefusals[unknownCard])
	}
	cards, err := c.sim.Cards.Get(c.Context(), data.ICCIDs)
	if err != nil {
		return reply{}, err
	}
	terminals := make([]object, len(cards))
	for i, card := range cards {
		if outcome := card.reachable(); outcome != accepted {
			return data.refuse(unicomRefusals[outcome])
		}
		words := stateWords{running: "2", stopped: choose(card.retired(), "4", "3"), awaiting: "1", inTest: "0", inStock: "7", cancelled: "5"}
		mb := decimal(c.faults.counter(card), 20)
		terminals[i] = object{
			"iccid": card.ICCID, "simStatus": card.state(words), "realNameStatus": choose(card.RealName, "2", "1"),
			"monthToDateUsage": mb, "monthToDateDataUsage": mb, "ratePlan": 1001,
		}
	}
	return data.answer(object{"resultCode": "0000", "terminals": terminals})
}

// unicomClosing assumes that a cycle is named by the month in which it ends,
// and that the reply has the fields of Cisco's call of the same name.
func unicomClosing(c *call, data unicomData) (reply, error) {
	month, malformed := time.ParseInLocation("200601", data.BillingCycle, china)
	if malformed != nil {
		return data.refuse(unicomBadParameter)
	}
	card, outcome, err := c.read(data.ICCID)
	if err != nil {
		return reply{}, err
	}
	if outcome != accepted {
		return data.refuse(unicomRefusals[outcome])
	}
	now := c.sim.Clock.Now()
	cycle := monthFrom(month.AddDate(0, -1, unicomCycleStartDay-1))
	fields := object{"resultCode": "0000", "iccid": card.ICCID, "cycleStartDate": cycle.start.Format(time.DateOnly)}
	if used, found := c.figure(card, cycle, now); found && !now.Before(cycle.end) {
		fields["totalDataVolume"] = decimal(used, 0)
	}
	return data.answer(fields)
}

func unicomEdit(c *call, data unicomData) (reply, error) {
	if data.ChangeType != "3" || (data.TargetValue != "2" && data.TargetValue != "3") {
		return data.refuse(unicomBadParameter)
	}
	outcome, err := c.setStatus(data.ICCID, data.TargetValue == "3")
	if err != nil {
		return reply{}, err
	}
	if outcome != accepted {
		return data.refuse(unicomRefusals[outcome])
	}
	return data.answer(object{
		"resultCode": "0000", "iccid": data.ICCID, "effectiveDate": c.sim.Clock.Now().In(china).Format(time.DateTime),
	})
}

func (d unicomData) answer(fields object) (reply, error) {
	fields["messageId"] = d.MessageID
	fields["version"] = "1.0"
	fields["timestamp"] = time.Now().In(china).Format(time.DateTime)
	return jsonReply(http.StatusOK, object{"status": "0000", "message": "ok", "data": fields})
}

func (d unicomData) refuse(why refusal) (reply, error) {
	return d.answer(object{"resultCode": why.code, "resultDesc": why.text})
}

func unicomTurnAway(why refusal) (reply, error) {
	return jsonReply(http.StatusOK, object{"status": why.code, "message": why.text})
}
