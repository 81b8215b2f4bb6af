package web

import (
	"strconv"
	"strings"

	"simdesk/views/ui"
)

// maxFlashBytes is what a cookie can hold, once it is signed and twice encoded.
const maxFlashBytes = 1800

// addFlash keeps a message for the next page, after the digit of its tone.
func (c *request) addFlash(tone ui.Tone, message string) error {
	if len(message) > maxFlashBytes {
		message = strings.ToValidUTF8(message[:maxFlashBytes], "") + "…"
	}
	return c.setCookie(flashCookie, strconv.Itoa(int(tone))+message, 60)
}

func (c *request) takeFlashes() []ui.Flash {
	kept := c.cookie(flashCookie)
	if kept == "" || c.setCookie(flashCookie, "", 0) != nil {
		return nil
	}
	tone := ui.Tone(kept[0] - '0')
	if tone > ui.Bad {
		return nil
	}
	return []ui.Flash{{Tone: tone, Text: kept[1:]}}
}
