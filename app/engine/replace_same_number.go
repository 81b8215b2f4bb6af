package engine

import (
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
)

// takesNumber reports whether a number, as typed, is the address by which the
// carrier knows the outgoing SIM, so that the new one takes it over (补卡).
func (c *Change) takesNumber(typed string, outgoing *fleet.Card) bool {
	number, err := fleet.ParseMSISDN(typed)
	return err == nil && number == outgoing.MSISDN && c.accountOf(outgoing).Protocol().NeedsMSISDN
}

// passNumber hands a number to the SIM that replaces its own, with all that the
// carrier keeps under it: the counter, the status and the registration. The old
// SIM is left with no number, so that no call meant for it can reach the new one.
func (c *Change) passNumber(outgoing, incoming *card) error {
	if err := c.clearMeter(incoming); err != nil {
		return err
	}
	if err := c.loadMeters([]*card{outgoing}); err != nil {
		return err
	}
	outgoing.meter.Now.PassTo(incoming.meter.Now)

	c.editField(incoming.ID, "msisdn", &incoming.MSISDN, outgoing.MSISDN)
	c.editField(outgoing.ID, "msisdn", &outgoing.MSISDN, "")
	incoming.VerifiedAt = outgoing.VerifiedAt
	incoming.DormantCycle = outgoing.DormantCycle
	c.noteNetwork(incoming, incoming.TakeOverNumber(outgoing.Service, c.Now))
	if incoming.StopOwner == hold.Us {
		incoming.ResumeAskedBy = c.request.actor // A stop by hand was meant for the lost SIM, and ends with it.
	}
	c.noteNetwork(outgoing, outgoing.GiveUpNumber(c.Now))
	c.checkAfresh(incoming.Card)
	return nil
}
