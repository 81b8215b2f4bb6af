package notify

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/platform/fault"
)

const (
	maxName       = 50
	maxURL        = 2000
	maxSecret     = 500
	maxAddress    = 254
	maxRecipients = 20
)

// Draft is a channel as an admin describes it.
type Draft struct {
	Name     string
	Service  alertchannel.Service
	Language string
	Enabled  bool
	// Kinds are the alerts that it hears of.
	Kinds []alert.Kind
	// URL and Secret stay as they are when an edit leaves them blank. A new URL or mail
	// server drops the stored secret, so that it cannot be sent elsewhere.
	URL string
	// Secret signs the messages, or is the mail server's password.
	Secret string
	Mail   alertchannel.Mail
}

// fill checks a draft, and copies it to a new or stored channel.
func (n *Notifier) fill(c *alertchannel.Channel, d Draft) error {
	name, nameErr := fault.RequiredLine("name", d.Name, maxName)
	secret, secretErr := fault.Line("secret", d.Secret, maxSecret)
	if err := cmp.Or(fault.OneOf("service", c.Service, alertchannel.Services...), nameErr, fault.OneOf("language", d.Language, "zh", "en"), secretErr); err != nil {
		return err
	}
	c.Name = name
	c.Language = d.Language
	c.Enabled = d.Enabled

	// Credentials that are absent, or sealed with a lost key, are asked for like any that are missing.
	stored, unreadable := n.open(c)
	var login credentials
	var err error
	if c.Service == alertchannel.Email {
		login, err = n.Reach.fillMail(c, d.Mail, stored, secret)
	} else {
		login, err = n.Reach.fillURL(c, d.URL, stored, secret)
	}
	if err != nil {
		return err
	}
	if login == stored && unreadable == nil {
		return nil // Sealing them again would pass for a change.
	}
	plain, err := json.Marshal(login)
	c.Credentials = n.Box.Seal(plain)
	return err
}

func (r Reach) fillURL(c *alertchannel.Channel, typed string, login credentials, secret string) (credentials, error) {
	if strings.TrimSpace(typed) != "" || login.URL == "" {
		address, host, err := r.CheckURL(typed)
		if err != nil {
			return login, err
		}
		c.Host = host
		login = credentials{URL: address}
	}
	login.Secret = cmp.Or(secret, login.Secret)
	if c.Service == alertchannel.Webhook {
		// The bounds are those of Standard Webhooks.
		key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(login.Secret, "whsec_"))
		if err != nil || len(key) < 24 || len(key) > 64 {
			return login, fault.Invalid("secret", "error.bad_webhook_secret")
		}
	}
	return login, nil
}

// CheckURL refuses what was typed in the field "url" unless messages may be sent there. It returns it trimmed, and its host.
func (r Reach) CheckURL(typed string) (address, host string, err error) {
	if address, err = fault.RequiredLine("url", typed, maxURL); err != nil {
		return "", "", err
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "https" && (parsed.Scheme != "http" || r == Public) {
		return "", "", fault.Invalid("url", "error.bad_channel_url")
	}
	return address, parsed.Host, r.checkHost("url", parsed.Hostname())
}

var hostName = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?$`)

func (r Reach) fillMail(c *alertchannel.Channel, m alertchannel.Mail, login credentials, password string) (credentials, error) {
	if len(m.Host) > maxAddress || !hostName.MatchString(m.Host) {
		return login, fault.Invalid("host", "error.bad_mail_host")
	}
	user, userErr := fault.Line("user", m.User, maxAddress)
	m.User = user
	if err := cmp.Or(r.checkHost("host", m.Host), fault.Between("port", m.Port, 1, 65535), fault.OneOf("security", m.Security, alertchannel.Securities...),
		userErr, checkAddresses("from", m.From), checkAddresses("to", m.To...)); err != nil {
		return login, err
	}
	if c.Mail == nil || c.Mail.Server != m.Server {
		login.Secret = ""
	}
	login.Secret = cmp.Or(password, login.Secret)
	switch {
	case m.User == "" && login.Secret != "":
		return login, fault.Invalid("user", "error.required")
	case m.User != "" && m.Security == alertchannel.Unencrypted:
		return login, fault.Invalid("security", "error.password_in_clear")
	case m.User != "" && login.Secret == "":
		return login, fault.Invalid("secret", "error.required")
	}
	c.Host = m.Host
	c.Mail = &m
	return login, nil
}

// checkHost spares the admin a failed test where the address is typed out. Names are checked when they are dialled.
func (r Reach) checkHost(field, host string) error {
	address, err := netip.ParseAddr(host)
	if literal := err == nil; literal && !r.Allows(address) {
		return fault.Invalid(field, "error.out_of_reach")
	}
	return nil
}

// checkAddresses admits bare addresses only, which leaves no text to smuggle into a header.
func checkAddresses(field string, addresses ...string) error {
	if len(addresses) == 0 || addresses[0] == "" {
		return fault.Invalid(field, "error.required")
	}
	if len(addresses) > maxRecipients {
		return fault.Invalid(field, "error.too_many_recipients", strconv.Itoa(maxRecipients))
	}
	for _, typed := range addresses {
		if parsed, err := mail.ParseAddress(typed); err != nil || parsed.Address != typed || len(typed) > maxAddress {
			return fault.Invalid(field, "error.bad_mail_address")
		}
	}
	return nil
}
