package fleet

import "cmp"

// Details are what staff may change about a card. A blank one is removed.
type Details struct{ MSISDN, IMEI, Customer string }

// Details returns the card's details as they stand.
func (c *Card) Details() Details {
	return Details{MSISDN: c.MSISDN, IMEI: c.IMEI, Customer: c.Customer}
}

// Parse checks details as a person typed them, and returns them as they are stored.
func (d Details) Parse() (Details, error) {
	msisdn, msisdnErr := ParseMSISDN(d.MSISDN)
	imei, imeiErr := ParseIMEI(d.IMEI)
	customer, customerErr := ParseCustomer(d.Customer)
	return Details{MSISDN: msisdn, IMEI: imei, Customer: customer}, cmp.Or(msisdnErr, imeiErr, customerErr)
}
