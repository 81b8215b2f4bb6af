package telecom

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"simdesk/app/carrier"
)

const (
	codeSuccess = "0"
	// The rest are known from Telecom's other calls and its older API.
	codeBackEnd   = "-9"
	codeThrottled = "101004"
	codeBusy      = "101006"
)

// request is a POST if it has a body, and otherwise a GET.
type request struct {
	path  string
	query url.Values
	body  []byte
}

func (r request) method() string {
	if r.body != nil {
		return http.MethodPost
	}
	return http.MethodGet
}

// reply holds the fields of every call's answer. Where the outcome and its text
// stand differs from call to call.
type reply struct {
	Code        carrier.Scalar `json:"code"`
	Result      carrier.Scalar `json:"result"`
	ResultCode  carrier.Scalar `json:"resultCode"`
	Msg         string         `json:"msg"`
	ResultMsg   string         `json:"resultMsg"`
	UsageMsg    string         `json:"SMSG"`
	UsageResult carrier.Scalar `json:"IRESULT"`
	RealName    carrier.Scalar `json:"authStatus"`
	NetBlock    string         `json:"netBlockStatusName"`
	Products    []struct {
		Status carrier.Scalar `json:"productMainStatusCd"`
	} `json:"productInfo"`
	// Data is read only after a batch call has succeeded.
	Data  json.RawMessage `json:"data"`
	total string

	// client hides the signature that this reply was fetched with.
	client carrier.Client
}

// sign returns the Sign header: an MD5 in hex, encoded as hex once more.
func (r request) sign(secret, timestamp string) string {
	digest := md5.Sum([]byte(r.query.Encode() + string(r.body) + secret + timestamp))
	return fmt.Sprintf("%X", fmt.Sprintf("%x", digest))
}

func (g *gateway) call(ctx context.Context, r request) (reply, error) {
	client := g.client
	body, err := g.client.Call(ctx, carrier.Request{
		Method:  r.method(),
		Path:    (&url.URL{Path: r.path, RawQuery: r.query.Encode()}).String(),
		Changes: r.path == pathCommand || r.path == pathActivate,
		Build: func() (http.Header, []byte) {
			timestamp := time.Now().UTC().Format("20060102150405")
			signature := r.sign(g.login.Secret, timestamp)
			client = client.Hiding(signature)
			// A literal keeps the case of AppKey, which Header.Set would change.
			return http.Header{"AppKey": {g.login.AppID}, "Timestamp": {timestamp}, "Sign": {signature}}, r.body
		},
	})
	if err != nil {
		return reply{}, err
	}
	answer, err := parse(body)
	if err != nil {
		return reply{}, client.Unreadable("%v", err)
	}
	answer.client = client
	return answer, answer.err()
}

func (r reply) err() error {
	const format = "Telecom answered %s: %s"
	code := cmp.Or(r.Result, r.UsageResult, r.ResultCode, r.Code)
	text := cmp.Or(r.ResultMsg, r.UsageMsg, r.Msg)
	if code == codeSuccess { // A reply that has both must succeed in both.
		code = cmp.Or(r.Code, code)
	}
	switch code {
	case codeSuccess:
		return nil
	case "":
		return r.client.Unreadable("no result code")
	case codeThrottled:
		return carrier.KindThrottled.Of(r.client.Refused(carrier.Wait, format, code, text))
	case codeBusy:
		return r.client.Unanswered(carrier.Wait, format, code, text)
	case codeBackEnd:
		return r.client.Unanswered(carrier.Retry, format, code, text)
	}
	return r.client.Refused(carrier.Retry, format, code, text)
}

// parse reads either format, because a call that answers in XML may be refused in JSON.
func parse(body []byte) (reply, error) {
	var answer reply
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		err := json.Unmarshal(body, &answer)
		return answer, err
	}
	leaves, err := xmlLeaves(body)
	answer.Result = carrier.Scalar(cmp.Or(leaves["iresult"], leaves["result"], leaves["rspcode"]))
	answer.ResultMsg = cmp.Or(leaves["resultmsg"], leaves["smsg"], leaves["rspdesc"])
	answer.total = leaves["total_bytes_cnt"]
	return answer, err
}

// xmlLeaves returns the text of each innermost element by its lower-cased name,
// since neither the wrappers nor the case are known. A name that has several
// values gets none.
func xmlLeaves(body []byte) (map[string]string, error) {
	decoder := xml.NewDecoder(bytes.NewReader(body))
	decoder.CharsetReader = charset.NewReaderLabel
	leaves := map[string]string{}
	var name string
	var text []byte
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return leaves, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			name = strings.ToLower(token.Name.Local)
			text = nil
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			value := string(bytes.TrimSpace(text))
			if earlier, seen := leaves[name]; seen && earlier != value {
				value = ""
			}
			leaves[name] = value
			name = ""
			text = nil
		}
	}
}
