package access

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image/png"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/pquerna/otp"

	"simdesk/app/domain/staff"
	"simdesk/views/ui"
)

// FactorsURL is the admin's page of second factors. Without the underscore it could be a user's.
const FactorsURL = "/users/_second-factor"

// What a user can do about their own second factor.
const (
	EnrolApp     = "enrol"
	ReplaceCodes = "codes"
	RemoveFactor = "remove"
)

const qrPixels = 240

// StepURL is the page of a sign-in's next step, which leads on to next.
func StepURL(step staff.Step, next string) string {
	query := "?" + url.Values{"next": {next}}.Encode()
	switch step {
	case staff.CodeStep:
		return "/sign-in/code" + query
	case staff.EnrolmentStep:
		return "/sign-in/enrol" + query
	default:
		return next
	}
}

// qrCode is a key as the address of an image, which holds the image itself.
func qrCode(key *otp.Key) (templ.SafeURL, error) {
	picture, err := key.Image(qrPixels, qrPixels)
	if err != nil {
		return "", fmt.Errorf("draw a QR code: %w", err)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return "", fmt.Errorf("encode a QR code: %w", err)
	}
	return templ.SafeURL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())), nil
}

func inFours(text string) string {
	var groups []string
	for group := range slices.Chunk([]byte(text), 4) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, " ")
}

func codeField(ctx context.Context, hint string, focused bool) ui.Field {
	return ui.Field{
		Name: "code", Label: ui.T(ctx, "second_factor.code"), Hint: hint,
		Attrs: templ.Attributes{"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false", "autofocus": focused},
	}
}

func factorChanges(ctx context.Context, status *staff.FactorStatus) []ui.Option {
	if status.Required {
		return ui.Options(ctx, "second_factor_change.", EnrolApp, ReplaceCodes)
	}
	return ui.Options(ctx, "second_factor_change.", EnrolApp, ReplaceCodes, RemoveFactor)
}
