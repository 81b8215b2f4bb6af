package importer

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
)

// Row is one row of a file. It has a Problem, or else a Card or a Sale.
type Row struct {
	Line int `json:"line"`
	// Cells are the text of the kind's Columns, for the download of bad rows.
	Cells   []string `json:"cells"`
	Card    *Card    `json:"card,omitempty"`
	Sale    *Sale    `json:"sale,omitempty"`
	Problem *Problem `json:"problem,omitempty"`
	// ToCheck is what made the row bad, where its Cells would no longer show that.
	ToCheck string `json:"to_check,omitempty"`
	// Previewed is what the preview said of a row that is to be written.
	Previewed *Previewed `json:"previewed,omitempty"`
	// TermsID is the terms under which a sale was first judged, which was for the preview.
	TermsID int64 `json:"terms_id,omitempty"`
}

// Card is a row of cards. What is blank was not given.
type Card struct {
	ICCID    string   `json:"iccid"`
	MSISDN   string   `json:"msisdn"`
	IMEI     string   `json:"imei"`
	Customer string   `json:"customer"`
	Tags     []string `json:"tags"`
	DeviceNo string   `json:"device_no"`
	Account  string   `json:"account"`
	PoolNo   string   `json:"pool_no,omitempty"`
	// AutoRenew is "true" or "false".
	AutoRenew string `json:"auto_renew,omitempty"`
}

// Sale is a row of packages already sold. What is blank or nil was not given.
type Sale struct {
	ICCID       string     `json:"iccid"`
	DeviceNo    string     `json:"device_no"`
	PoolNo      string     `json:"pool_no,omitempty"`
	PackageCode string     `json:"package_code"`
	CreatedAt   *time.Time `json:"created_at"`
	ActivatedAt *time.Time `json:"activated_at"`
	// ExpiresAt is the last second of a day that was given without a time.
	ExpiresAt *time.Time `json:"expires_at"`
	UsedMB    *float64   `json:"used_mb"`
	// SilentUntil is in the last day on which a package may wait for first use.
	SilentUntil *time.Time `json:"silent_until,omitempty"`
	PriceFen    *int64     `json:"price_fen,omitempty"`
	ExternalNo  string     `json:"external_no,omitempty"`
}

// Problem is why a row is bad. Its fault's field is the column, if one is to blame.
type Problem struct {
	Fault *fault.Error `json:"fault"`
	// Value quotes what the column holds.
	Value string `json:"value,omitempty"`
}

// cell returns the text of one of the row's columns.
func (r *Row) cell(kind Kind, column Column) string {
	if i := slices.Index(kind.Columns(), column); i >= 0 && i < len(r.Cells) {
		return r.Cells[i]
	}
	if column == ToCheck {
		return r.ToCheck
	}
	return ""
}

// Shown returns a column as it was understood, or as it was written if it could not be.
func (r *Row) Shown(kind Kind, column Column) string {
	if c := r.Card; c != nil {
		return []string{c.ICCID, c.MSISDN, c.IMEI, c.Customer, strings.Join(c.Tags, ", "), c.DeviceNo, c.Account, c.PoolNo, c.AutoRenew}[slices.Index(Cards.Columns(), column)]
	}
	s := r.Sale
	if s == nil {
		return excerpt(r.cell(kind, column))
	}
	var used string
	if s.UsedMB != nil {
		used = strconv.FormatFloat(*s.UsedMB, 'f', -1, 64)
	}
	at := func(t *time.Time) string { return moment(*cmp.Or(t, new(time.Time))) }
	return []string{
		s.ICCID, s.DeviceNo, s.PackageCode, at(s.CreatedAt), at(s.ActivatedAt), at(s.ExpiresAt), used, at(s.SilentUntil), s.PoolNo,
		yuanText(s.PriceFen), "", s.ExternalNo,
	}[slices.Index(Packages.Columns(), column)]
}

// refuse makes the row bad, if err is a fault.
func (r *Row) refuse(kind Kind, err error) {
	if refusal := fault.As(err); refusal != nil {
		r.Problem = &Problem{Fault: refusal, Value: excerpt(r.cell(kind, Column(refusal.Field)))}
	}
}

// group names the rows that must be judged together: a holder's packages, or a device's cards.
// A bad row is in its holder's group as long as that can be made out.
func (r *Row) group(kind Kind) string {
	switch {
	case r.Card != nil && r.Card.DeviceNo != "":
		return "device " + fleet.FoldDeviceNo(r.Card.DeviceNo)
	case r.Card != nil:
		return r.Card.ICCID
	case kind == Cards:
		return ""
	}
	if iccid, err := parseICCID(r.cell(kind, ICCID)); err == nil {
		return iccid
	}
	if number, _ := parseDeviceNo(r.cell(kind, DeviceNo)); number != "" {
		return "device " + number
	}
	if number, _ := parsePoolNo(r.cell(kind, PoolNo)); number != "" {
		return "pool " + number
	}
	return ""
}

// blame points a refusal at a column.
func blame(column Column, err error) error {
	if refusal := fault.As(err); refusal != nil {
		return refusal.On(string(column))
	}
	return err
}

// maxCode is longer than any code or name of an account or package.
const maxCode = 100

func parseCard(cell func(Column) string) (*Card, error) {
	iccid, iccidErr := parseICCID(cell(ICCID))
	msisdn, msisdnErr := fleet.ParseMSISDN(wholeNumber(cell(MSISDN)))
	imei, imeiErr := fleet.ParseIMEI(wholeNumber(cell(IMEI)))
	customer, customerErr := fleet.ParseCustomer(oneLine(cell(Customer), " "))
	tags, tagsErr := fleet.ParseTags(oneLine(cell(Tags), ","))
	deviceNo, deviceErr := parseDeviceNo(cell(DeviceNo))
	poolNo, poolErr := parsePoolNo(cell(PoolNo))
	account, accountErr := fault.Line(string(Account), cell(Account), maxCode)
	autoRenew, autoRenewErr := parseSwitch(AutoRenew, cell(AutoRenew))
	if err := cmp.Or(iccidErr, msisdnErr, imeiErr, customerErr, blame(Tags, tagsErr), deviceErr, accountErr, poolErr, autoRenewErr); err != nil {
		return nil, err
	}
	return &Card{
		ICCID: iccid, MSISDN: msisdn, IMEI: imei, Customer: customer, Tags: append([]string{}, tags...), DeviceNo: deviceNo, Account: account,
		PoolNo: poolNo, AutoRenew: autoRenew,
	}, nil
}

func parseSale(cell func(Column) string, now time.Time, pointIsDecimal bool) (*Sale, error) {
	var iccid string
	var holderErr error
	deviceNo, deviceErr := parseDeviceNo(cell(DeviceNo))
	poolNo, poolErr := parsePoolNo(cell(PoolNo))
	switch named := fleet.Compact(bare(cell(ICCID))) != ""; {
	case named == (deviceNo+poolNo != ""), deviceNo != "" && poolNo != "":
		holderErr = fault.Invalid(string(ICCID), "error.card_or_device")
	case named:
		iccid, holderErr = parseICCID(cell(ICCID))
	}
	code, codeErr := fault.RequiredLine(string(PackageCode), bare(cell(PackageCode)), maxCode)
	created, createdErr := parseDate(CreatedAt, bare(cell(CreatedAt)), now.Location())
	activated, activatedErr := parseDate(ActivatedAt, bare(cell(ActivatedAt)), now.Location())
	expires, expiresErr := parseEnd(bare(cell(ExpiresAt)), now.Location())
	used, usedErr := parseMB(cell(UsedMB), pointIsDecimal)
	silentUntil, silentErr := parseDate(SilentUntil, bare(cell(SilentUntil)), now.Location())
	price, priceErr := parsePrice(cell, pointIsDecimal)
	externalNo, externalErr := parseExternalNo(cell(ExternalNo))
	if err := cmp.Or(deviceErr, poolErr, holderErr, codeErr, createdErr, activatedErr, expiresErr, usedErr, silentErr, priceErr, externalErr); err != nil {
		return nil, err
	}
	if created.After(now) {
		return nil, fault.Invalid(string(CreatedAt), "error.ordered_in_future")
	}
	if !expires.IsZero() && expires.Before(activated) {
		return nil, fault.Invalid(string(ExpiresAt), "error.period_backwards")
	}
	return &Sale{
		ICCID: iccid, DeviceNo: deviceNo, PoolNo: poolNo, PackageCode: code,
		CreatedAt: optional(created), ActivatedAt: optional(activated), ExpiresAt: optional(expires), UsedMB: used,
		SilentUntil: optional(silentUntil), PriceFen: price, ExternalNo: externalNo,
	}, nil
}

func optional(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}

// in returns an optional time in a zone, or the zero time.
func in(zone *time.Location, t *time.Time) time.Time {
	if t == nil {
		return time.Time{}
	}
	return t.In(zone)
}

// fingerprint tells a sale from its holder's others. It leaves out what is lost
// when the file is saved another way: seconds, an end's time of day, and small fractions.
func (s *Sale) fingerprint(zone *time.Location) int64 {
	const toTheMinute = "200601021504"
	used := -1.0
	if s.UsedMB != nil {
		used = math.Round(*s.UsedMB * 100)
	}
	hash := fnv.New64a()
	fmt.Fprint(hash, strings.Join([]string{
		s.PackageCode, in(zone, s.CreatedAt).Format(toTheMinute), in(zone, s.ActivatedAt).Format(toTheMinute), in(zone, s.ExpiresAt).Format(time.DateOnly), "",
	}, "\n"), used)
	if s.PriceFen != nil || s.ExternalNo != "" {
		fmt.Fprint(hash, "\n", yuanText(s.PriceFen), "\n", s.ExternalNo)
	}
	return int64(hash.Sum64())
}
