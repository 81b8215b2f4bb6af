package carrier_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
)

func TestAmountsBecomeWholeBytes(t *testing.T) {
	for _, c := range []struct {
		amount string
		unit   carrier.Unit
		want   int64
	}{
		{"0", carrier.GB, 0},
		{"20480.00", carrier.KB, 20 << 20},
		{"0.01", carrier.KB, 10},
		{" 12.50 ", carrier.MB, 13107200},
		{"010", carrier.Byte, 10},
		{"0.00000095367431640625", carrier.MB, 1},
		{"0.99999999999999999999", carrier.Byte, 0},
		{"9007199254740991", carrier.Byte, 1<<53 - 1},
	} {
		got, err := carrier.ParseBytes(c.amount, c.unit)
		require.NoError(t, err, c.amount)
		assert.Equal(t, c.want, got, c.amount)
	}
}

func TestAnythingButAPlainAmountIsRefused(t *testing.T) {
	for _, amount := range []string{"", " ", "-1", "+1", "1e3", "0x10", "1/2", "1,024", "1.", ".5", "NaN", "１", "1MB", "8796093022208"} {
		_, err := carrier.ParseBytes(amount, carrier.KB)
		assert.Error(t, err, amount)
	}
}

func FuzzParseBytes(f *testing.F) {
	for _, seed := range []string{"0", "20480.00", " 0.01", "1e9", "-1", "99999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, amount string) {
		got, err := carrier.ParseBytes(amount, carrier.KB)
		if err != nil {
			assert.Zero(t, got)
			return
		}
		rough, err := strconv.ParseFloat(strings.TrimSpace(amount), 64)
		require.NoError(t, err)
		assert.InDelta(t, math.Floor(rough*1024), got, 1)
	})
}
