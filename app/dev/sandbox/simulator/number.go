package simulator

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"regexp"
)

var numberShape = regexp.MustCompile(`^[0-9]{1,20}$`)

// iccidBehind asks Config.ICCIDOf, and returns "" for an unknown number.
func (s *Simulator) iccidBehind(ctx context.Context, number string) (string, error) {
	switch {
	case !numberShape.MatchString(number):
		return "", nil
	case s.ICCIDOf == nil:
		return number, nil
	}
	iccid, err := s.ICCIDOf(ctx, number)
	if err != nil {
		return "", err
	}
	return iccid, s.passNumberTo(ctx, iccid)
}

// cardsBehind returns the card of each number that has one.
func (s *Simulator) cardsBehind(ctx context.Context, numbers []string) (map[string]Card, error) {
	stored, err := s.Cards.WithNumbers(ctx, numbers)
	if err != nil {
		return nil, err
	}
	cards := make(map[string]Card, len(numbers))
	for _, card := range stored {
		cards[card.MSISDN] = card
	}
	for _, number := range numbers {
		if _, found := cards[number]; found {
			continue
		}
		iccid, err := s.iccidBehind(ctx, number)
		if err == nil && iccid != "" {
			cards[number], err = s.Card(ctx, iccid)
		}
		if err != nil {
			return nil, err
		}
	}
	return cards, nil
}

// numberOf returns a card's MSISDN. A card that has none anywhere is given one, which it keeps.
func (s *Simulator) numberOf(ctx context.Context, card Card) (string, error) {
	if card.MSISDN != "" {
		return card.MSISDN, nil
	}
	if s.MSISDNOf != nil {
		if number, err := s.MSISDNOf(ctx, card.ICCID); err != nil || number != "" {
			return number, err
		}
	}
	for serial := crc32.ChecksumIEEE([]byte(card.ICCID)); ; serial++ {
		number := fmt.Sprintf("148%010d", serial)
		holders, err := s.Cards.WithNumbers(ctx, []string{number})
		if err != nil {
			return "", err
		}
		if len(holders) == 0 || holders[0].ICCID == card.ICCID {
			card, err = s.Cards.Update(ctx, card.ICCID, func(c *Card) { c.MSISDN = cmp.Or(c.MSISDN, number) })
			return card.MSISDN, err
		}
	}
}
