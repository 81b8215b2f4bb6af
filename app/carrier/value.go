package carrier

import (
	"encoding/json"
	"errors"
	"math/big"
	"regexp"
	"strings"
	"time"
)

// Unit is the number of bytes in one unit of a carrier's counter.
type Unit int64

// The units in which carriers count.
const (
	Byte Unit = 1
	KB        = Byte << 10
	MB        = KB << 10
	GB        = MB << 10
)

// maxCounterBits (8 PiB) is beyond any card, and keeps sums of counters in range.
const maxCounterBits = 53

// China is the zone of the Chinese carriers' timestamps.
var China = time.FixedZone("UTC+8", 8*60*60)

var plainDecimal = regexp.MustCompile(`^[0-9]{1,20}(\.[0-9]{1,30})?$`)

// ParseBytes converts a decimal amount to whole bytes with no floating point,
// dropping a fraction of a byte.
func ParseBytes(amount string, unit Unit) (int64, error) {
	amount = strings.TrimSpace(amount)
	if !plainDecimal.MatchString(amount) {
		return 0, errors.New("not a plain decimal number")
	}
	exact, _ := new(big.Rat).SetString(amount)
	exact.Mul(exact, big.NewRat(int64(unit), 1))
	whole := new(big.Int).Quo(exact.Num(), exact.Denom())
	if whole.BitLen() > maxCounterBits {
		return 0, errors.New("more than a card can use")
	}
	return whole.Int64(), nil
}

// Scalar is a JSON string or number, as it was written: carriers use either
// for the same field. A missing field or null leaves it empty.
type Scalar string

// HasFraction reports whether a decimal is not a whole number.
func (s Scalar) HasFraction() bool {
	_, fraction, _ := strings.Cut(string(s), ".")
	return strings.Trim(fraction, "0") != ""
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *Scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(s))
	}
	return json.Unmarshal(data, (*json.Number)(s))
}

// JSON encodes a request body made of strings, which cannot fail.
func JSON(body any) []byte {
	encoded, err := json.Marshal(body)
	if err != nil {
		panic(err)
	}
	return encoded
}
