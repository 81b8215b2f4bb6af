package importer

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

var currencyMarks = []string{"¥", "元", "rmb", "cny"}

// parsePrice reads the price paid, from the column in yuan or the one in fen. It returns nil if both are blank.
func parsePrice(cell func(Column) string, pointIsDecimal bool) (*int64, error) {
	text := amountText(cell(Price))
	for _, mark := range currencyMarks {
		text = strings.TrimSpace(strings.TrimPrefix(strings.TrimSuffix(text, mark), mark))
	}
	inYuan, yuanErr := parseFen(Price, text, 100, pointIsDecimal)
	inFen, fenErr := parseFen(PriceFen, amountText(cell(PriceFen)), 1, pointIsDecimal)
	if err := cmp.Or(yuanErr, fenErr); err != nil {
		return nil, err
	}
	if inYuan != nil && inFen != nil && *inYuan != *inFen {
		return nil, fault.Invalid(string(PriceFen), "error.prices_differ")
	}
	return cmp.Or(inYuan, inFen), nil
}

// parseFen reads an amount whose unit is so many fen, and refuses a part of one fen.
func parseFen(column Column, text string, fenPerUnit float64, pointIsDecimal bool) (*int64, error) {
	if text == "" {
		return nil, nil
	}
	if err := checkOneReading(column, text, pointIsDecimal); err != nil {
		return nil, err
	}
	amount, readable := parseAmount(text)
	fen := math.Round(amount * fenPerUnit)
	if !readable || fen > catalog.MaxPriceFen || math.Abs(fen-amount*fenPerUnit) > 0.001 {
		return nil, fault.Invalid(string(column), "error.price_unreadable")
	}
	return new(int64(fen)), nil
}

func yuanText(fen *int64) string {
	if fen == nil {
		return ""
	}
	return strconv.FormatFloat(float64(*fen)/100, 'f', 2, 64)
}

// parseExternalNo reads an order's number in the system that it comes from.
func parseExternalNo(text string) (string, error) {
	text = wholeNumber(text)
	if strings.ContainsAny(text, "+.,") && (scientific.MatchString(text) || shownAsNumber.MatchString(text)) {
		return "", errRounded(ExternalNo)
	}
	if amountText(text) == "" || text == "-" {
		return "", nil
	}
	return fault.Line(string(ExternalNo), text, subscription.MaxExternalNo)
}
