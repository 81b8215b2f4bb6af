package webhooks_test

import (
	"testing"

	"simdesk/app/dev/historytest"
)

func TestMain(m *testing.M) { historytest.Main(m, 12) }
