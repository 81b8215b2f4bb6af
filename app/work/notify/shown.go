package notify

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/platform/shown"
)

// Shown is a channel that hears of some kinds, as its form has it.
func Shown(c *alertchannel.Channel, kinds []alert.Kind) shown.Values {
	values := shown.Values{
		shown.Text("name", c.Name),
		shown.Text("host", c.Host),
		shown.Secret("channel_credentials", c.Credentials),
		shown.Word("language", "language_name.", c.Language),
		shown.List("kinds", "alert.", kinds),
		shown.Flag("enabled", c.Enabled),
	}
	if m := c.Mail; m != nil {
		values = append(values,
			shown.Number("port", m.Port),
			shown.Word("security", "mail_security.", m.Security),
			shown.Text("user", m.User),
			shown.Text("from", m.From),
			shown.Lines("to", m.To))
	}
	return values
}

// checkShown refuses a form that is out of date, and otherwise returns the locked channel's values.
func checkShown(ctx context.Context, tx bun.Tx, c *alertchannel.Channel) (shown.Values, error) {
	if err := alert.LockRules(ctx, tx); err != nil {
		return nil, err
	}
	kinds, err := alert.RoutedTo(ctx, tx, c.ID)
	if err != nil {
		return nil, err
	}
	values := Shown(c, kinds)
	return values, shown.Check(ctx, values)
}
