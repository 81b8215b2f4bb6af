package demo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/sandbox/demo"
	"simdesk/web/webtest"
)

func TestADemoWithNoCustomerOffersNoAgent(t *testing.T) {
	t.Parallel()
	w := webtest.New(t)

	access, err := demo.Admit(w.Ctx, w.DB, t.TempDir())

	require.NoError(t, err)
	assert.False(t, access.HasAgent)
}
