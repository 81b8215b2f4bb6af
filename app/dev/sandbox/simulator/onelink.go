package simulator

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"simdesk/app/carrier"
)

const (
	oneLink          = "onelink"
	oneLinkCoolDown  = 3 * time.Minute
	oneLinkTokenLife = time.Hour
)

var (
	oneLinkBadParameter = refusal{"11000", "参数错误"}
	oneLinkBadLogin     = refusal{"12022", "APPID或密码错误"}
	oneLinkBadToken     = refusal{"12021", "TOKEN不存在或已过期，请重新获取"}

	oneLinkRefusals = map[verdict]refusal{
		unknownCard: {"11011", "卡号不存在"},
		othersCard:  {"12007", "该卡不属于该客户"},
		imposedStop: {"12141", "该停机原因不允许复机"},
		// Assumed: the real codes for these three are unknown.
		failingCard: {"99001", "该卡处理失败"},
		wrongState:  {"99002", "卡当前状态不允许此操作"},
		coolingDown: {"99003", "操作过于频繁，请稍后再试"},
	}

	// oneLinkReasonPositions places each reason in stopReason, counted from 1.
	oneLinkReasonPositions = map[carrier.StopReason]int{
		carrier.ReasonProductEnded:  1,
		carrier.ReasonDeviceChanged: 2,
		carrier.ReasonManagement:    4,
		carrier.ReasonCredit:        5,
		carrier.ReasonRequested:     9,
		carrier.ReasonOutOfRegion:   10,
		carrier.ReasonForced:        11,
		// Assumed: these three have no known position.
		carrier.ReasonNoRealName: 4,
		carrier.ReasonRetired:    12,
		carrier.ReasonOther:      12,
	}

	// oneLinkActivations gives the stage that each operType activates from.
	oneLinkActivations = map[string]Stage{"2": InStock, "5": InTest, "6": Awaiting}

	oneLinkTransIDEnd = regexp.MustCompile(`^[0-9]{22}$`)
)

type oneLinkRequest struct {
	TransID   string `json:"transid"`
	AppID     string `json:"appid"`
	Password  string `json:"password"`
	Token     string `json:"token"`
	ICCID     string `json:"iccid"`
	MSISDN    string `json:"msisdn"`
	TestType  string `json:"testType"`
	OperType  string `json:"operType"`
	ICCIDs    string `json:"iccids"`
	MSISDNs   string `json:"msisdns"`
	QueryDate string `json:"queryDate"`
	Reason    string `json:"reason"`
	JobID     string `json:"jobId"`
	GroupID   string `json:"groupId"`
	PageSize  string `json:"pageSize"`
	StartNum  string `json:"startNum"`
}

func (c *call) oneLinkRequest() (request oneLinkRequest, readable bool) {
	readable = json.Unmarshal(c.body, &request) == nil
	return request, readable
}

func (s *Simulator) routeOneLink() {
	s.route(oneLink, "POST /get/token", KindSignIn, oneLinkSignIn)
	s.route(oneLink, "POST /query/sim-data-usage", KindUsage, oneLinkQuery(oneLinkUsage))
	s.route(oneLink, "POST /query/sim-status", KindStatus, oneLinkQuery(oneLinkStatus))
	s.route(oneLink, "POST /query/sim-stop-reason", KindStatus, oneLinkQuery(oneLinkStopReason))
	s.route(oneLink, "POST /query/sim-real-name-status", KindRealName, oneLinkQuery(oneLinkRealName))
	s.route(oneLink, "POST /change/sim-status", KindCommand, oneLinkSignedIn(oneLinkChange))
}

func oneLinkSignIn(c *call) (reply, error) {
	request, readable := c.oneLinkRequest()
	switch login := c.sim.Credentials; {
	case !readable:
		return oneLinkRefuse(oneLinkBadParameter)
	case request.AppID != login.AppID || request.Password != login.Secret:
		return oneLinkRefuse(oneLinkBadLogin)
	case !request.hasTransID(login.AppID):
		return oneLinkRefuse(oneLinkBadParameter)
	}
	// Assumed: a new token leaves the older ones alive.
	return oneLinkAnswer(object{"token": c.oneLinkToken(time.Now().UnixNano()), "ttl": oneLinkTokenLife.Seconds()})
}

func (r oneLinkRequest) hasTransID(appID string) bool {
	end, found := strings.CutPrefix(r.TransID, appID)
	return found && oneLinkTransIDEnd.MatchString(end)
}

// oneLinkToken signs its time of issue, so any process can check it with nothing stored.
func (c *call) oneLinkToken(issued int64) string {
	mac := hmac.New(sha256.New, []byte(c.sim.Credentials.Secret))
	mac.Write(strconv.AppendInt(nil, issued, 10))
	return fmt.Sprintf("%d-%x", issued, mac.Sum(nil)[:16])
}

func (c *call) oneLinkTokenAlive(token string) bool {
	stamp, _, _ := strings.Cut(token, "-")
	issued, err := strconv.ParseInt(stamp, 10, 64)
	life := cmp.Or(time.Duration(c.faults.TokenLifeMS)*time.Millisecond, oneLinkTokenLife)
	return err == nil && token == c.oneLinkToken(issued) && time.Since(time.Unix(0, issued)) < life
}

func oneLinkSignedIn(answer func(*call, oneLinkRequest) (reply, error)) endpoint {
	return func(c *call) (reply, error) {
		request, readable := c.oneLinkRequest()
		switch {
		case !readable || !request.hasTransID(c.sim.Credentials.AppID):
			return oneLinkRefuse(oneLinkBadParameter)
		case !c.oneLinkTokenAlive(request.Token):
			return oneLinkRefuse(oneLinkBadToken)
		}
		return answer(c, request)
	}
}

func oneLinkQuery(describe func(*call, Card) object) endpoint {
	return oneLinkSignedIn(func(c *call, request oneLinkRequest) (reply, error) {
		card, outcome, err := c.read(request.ICCID)
		if err != nil {
			return reply{}, err
		}
		if outcome != accepted {
			return oneLinkRefuse(oneLinkRefusals[outcome])
		}
		return oneLinkAnswer(describe(c, card))
	})
}

func oneLinkUsage(c *call, card Card) object {
	if c.faults.counter(card) == 0 {
		return object{"dataAmount": " ", "apnUseAmountList": []object{}}
	}
	kb := decimal(c.faults.counter(card), 10)
	return object{"dataAmount": kb, "apnUseAmountList": []object{
		{"apnName": "CMIOT", "apnUseAmount": kb, "pccCodeUseAmountList": []object{}},
	}}
}

func oneLinkStatus(_ *call, card Card) object {
	return object{
		"cardStatus":     card.state(stateWords{running: "2", stopped: "4", awaiting: "1", inTest: "6", inStock: "7", cancelled: "9"}),
		"lastChangeDate": choose(card.ChangedAt.IsZero(), "", card.ChangedAt.In(china).Format(time.DateTime)),
	}
}

func oneLinkStopReason(_ *call, card Card) object {
	flags := []byte("000000000000")
	if position := oneLinkReasonPositions[cmp.Or(card.StopReason, carrier.ReasonRequested)]; card.Stopped && position > 0 {
		flags[position-1] = '2'
	}
	return object{"platformType": "OneLink-CT", "stopReason": string(flags)}
}

func oneLinkRealName(_ *call, card Card) object {
	return object{"realNameStatus": choose(card.RealName, "1", "0"), "reason": ""}
}

func oneLinkChange(c *call, request oneLinkRequest) (reply, error) {
	from, activates := oneLinkActivations[request.OperType]
	if !activates && request.OperType != "0" && request.OperType != "1" {
		return oneLinkRefuse(oneLinkBadParameter)
	}
	// Assumed: the change has taken effect when the call returns.
	outcome, err := c.change(request.ICCID, func(card *Card, now time.Time) verdict {
		if activates {
			return card.activate(from, now, oneLinkCoolDown)
		}
		return card.command(request.OperType == "0", now, oneLinkCoolDown)
	})
	if err != nil {
		return reply{}, err
	}
	if outcome != accepted {
		return oneLinkRefuse(oneLinkRefusals[outcome])
	}
	return oneLinkAnswer(object{"iccid": request.ICCID})
}

func oneLinkAnswer(result object) (reply, error) {
	return jsonReply(http.StatusOK, object{"status": "0", "message": "正确", "result": []object{result}})
}

func oneLinkRefuse(why refusal) (reply, error) {
	return jsonReply(http.StatusOK, object{"status": why.code, "message": why.text, "result": []object{}})
}
