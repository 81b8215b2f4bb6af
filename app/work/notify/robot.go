package notify

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"simdesk/app/domain/alertchannel"
)

// maxRobotText is WeCom's limit, in bytes. Feishu takes more, and DingTalk states none.
const maxRobotText = 2048

// keyword opens every message, for a robot that is set to require one.
const keyword = "SimDesk"

// finalCodes are the refusals that are known to last: of the robot, the signature or the content. Any
// other code is tried again, since the services throttle under more codes than they document.
var finalCodes = map[alertchannel.Service][]int{
	alertchannel.DingTalk: {40035, 43004, 300005, 310000, 400013, 400101, 400102, 400105, 400106, 430101, 430102, 430103, 430104},
	alertchannel.WeCom:    {93000},
	alertchannel.Feishu:   {19001, 19021, 19022, 19024},
}

// unmention swaps the characters that the robots read as a mention or a tag for their full-width twins.
var unmention = strings.NewReplacer("@", "\uff20", "<", "\uff1c", ">", "\uff1e")

type dingTalkOrWeComText struct {
	Type string `json:"msgtype"`
	Text struct {
		Content string `json:"content"`
	} `json:"text"`
}

type feishuText struct {
	Timestamp string `json:"timestamp,omitempty"`
	Sign      string `json:"sign,omitempty"`
	Type      string `json:"msg_type"`
	Content   struct {
		Text string `json:"text"`
	} `json:"content"`
}

// robotText is the message with as many examples as fit.
func robotText(m message) (text string) {
	for examples := maxExamples; examples >= 0; examples-- {
		_, body := m.word(m.language, m.digest.WithExamples(examples))
		text = unmention.Replace(keyword + "\n" + body)
		if len(text) <= maxRobotText {
			break
		}
	}
	return text
}

// robotRequest returns where a text goes and in what form, signed if the robot has a secret.
func robotRequest(service alertchannel.Service, login credentials, text string, now time.Time) (address string, body []byte) {
	if service == alertchannel.Feishu {
		message := feishuText{Type: "text"}
		message.Content.Text = text
		if login.Secret != "" {
			message.Timestamp = strconv.FormatInt(now.Unix(), 10)
			message.Sign = sign(message.Timestamp+"\n"+login.Secret, "")
		}
		return login.URL, encode(message)
	}
	message := dingTalkOrWeComText{Type: "text"}
	message.Text.Content = text
	address = login.URL
	if parsed, err := url.Parse(address); err == nil && service == alertchannel.DingTalk && login.Secret != "" {
		timestamp := strconv.FormatInt(now.UnixMilli(), 10)
		query := parsed.Query()
		query.Set("timestamp", timestamp)
		query.Set("sign", sign(login.Secret, timestamp+"\n"+login.Secret))
		parsed.RawQuery = query.Encode()
		address = parsed.String()
	}
	return address, encode(message)
}

func sign(key, text string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(text))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// tellRobot reads the reply, since the robots report most failures with HTTP 200.
func (r Reach) tellRobot(ctx context.Context, service alertchannel.Service, login credentials, m message) *alertchannel.Failure {
	address, body := robotRequest(service, login, robotText(m), time.Now())
	reply, failure := r.post(ctx, address, nil, body)
	if failure != nil {
		return failure
	}
	var answer struct {
		ErrCode    *int `json:"errcode"`
		Code       *int `json:"code"`
		StatusCode *int `json:"StatusCode"`
	}
	err := json.Unmarshal(reply, &answer)
	switch code := cmp.Or(answer.ErrCode, answer.Code, answer.StatusCode); {
	case err != nil || code == nil:
		return &alertchannel.Failure{Reason: alertchannel.BadReply}
	case *code != 0:
		return &alertchannel.Failure{Reason: alertchannel.ServiceCode, Code: *code, Final: slices.Contains(finalCodes[service], *code)}
	default:
		return nil
	}
}
