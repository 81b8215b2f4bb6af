package find

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
)

// AgentAlertKinds are the kinds of alert that can be about a customer's things.
var AgentAlertKinds = []alert.Kind{
	alert.RenewalFailed, alert.UsageExceeded, alert.UsageWarning, alert.UnmeteredUsage, alert.ActivationDelay, alert.ActivationFailed, alert.CommandFailed,
	alert.RetiredRunning,
}

// AlertFilter picks the alerts that meet all its fields.
type AlertFilter struct {
	Subject
	// Account is a carrier account's code. It picks the alerts about the account, its cards, and their devices.
	Account  string
	Kind     alert.Kind
	Severity alert.Severity
	// Open leaves out those that have resolved. In a URL it is open=1.
	Open bool
}

func (f *AlertFilter) params(open *string) params {
	return params{
		"iccid": &f.ICCID, "device": &f.DeviceNo, "pool": &f.PoolNo, "account": &f.Account,
		"kind": (*string)(&f.Kind), "severity": (*string)(&f.Severity), "open": open,
	}
}

// ParseAlertFilter reads the alert list's query parameters, and refuses any others.
func ParseAlertFilter(values url.Values) (f AlertFilter, err error) {
	var open string
	err = f.params(&open).parse(values)
	f.Open = open != ""
	return f, cmp.Or(err, blankOr("kind", f.Kind, alert.Kinds...), blankOr("severity", f.Severity, alert.Severities...), blankOr("open", open, "1", "true"))
}

// Values returns the parameters that ParseAlertFilter reads.
func (f AlertFilter) Values() url.Values {
	var open string
	if f.Open {
		open = "1"
	}
	return f.params(&open).values()
}

func (AlertFilter) table() table { return alertTable }

func (f AlertFilter) addCriteria(ctx context.Context, tx bun.Tx, l *list, _ time.Time) error {
	if err := l.refuseFromAgents("account", f.Account != ""); err != nil {
		return err
	}
	if err := l.requireSubject(ctx, tx, "subject_id", f.Subject); err != nil {
		return err
	}
	if f.Account != "" {
		on, err := carrieraccount.Find(ctx, tx, f.Account)
		if err != nil {
			return pointAt("account", err)
		}
		l.require(aboutAccount(on.ID))
	}
	var open fragment
	if f.Open {
		open = sql("resolved_at is null")
	}
	if f.Kind != "" {
		l.require(oneOf(l, indexRange{where: open, column: "kind"}, f.Kind))
	}
	bySeverity := indexRange{where: open, column: "severity"}
	switch {
	case f.Severity != "":
		l.require(oneOf(l, bySeverity, f.Severity))
	case f.Open && f.Kind == "" && !l.ofOneCustomer():
		l.require(oneOf(l, bySeverity, alert.Severities...))
	}
	if f.Open && l.ofOneCustomer() {
		l.require(l.inIndexWithTwin(open))
	}
	return nil
}

func aboutAccount(id int64) criterion {
	// The sums keep the planner from the index by account.
	return criterion{test: sql("account_id = ? or ? or ?", id,
		exists(sql("cards where id = listed.subject_id and account_id + 0 = ?", id)),
		exists(sql("cards where holder_id = listed.subject_id and account_id + 0 = ?", id)))}
}

// Alert is an alert with the names of what it is about. Each is blank where it does not apply.
type Alert struct {
	alert.Alert `bun:",extend"`
	Subject

	PackageName string `bun:",scanonly"`
	AccountCode string `bun:",scanonly"`
	AccountName string `bun:",scanonly"`
}

// Alerts returns a page of alerts, newest first.
func Alerts(ctx context.Context, db *store.DB, scope customer.Scope, filter AlertFilter, request store.PageRequest) (store.Page[*Alert], error) {
	return pageOf(ctx, db, scope, filter, request, func(ctx context.Context, tx bun.Tx, scope customer.Scope, keys []store.Key) (alerts []*Alert, err error) {
		err = selectByID(tx, &alerts, keys).ColumnExpr("?, ?", subjectColumnsFor("alert.subject_id", scope), packageName("alert.usage_id")).
			ColumnExpr("account.code as account_code, account.name as account_name").
			Join("left join accounts account on account.id = alert.account_id and ?", scope.IsEveryone()).Scan(ctx)
		for _, a := range alerts {
			ConcealAlert(scope, &a.Alert)
		}
		return alerts, err
	})
}

// packageName selects the name under which the package usage in a column was sold.
func packageName(usageID string) fragment {
	return sql("(select name from package_terms where id = (select terms_id from package_usages where id = ?)) as package_name", bun.Safe(usageID))
}
