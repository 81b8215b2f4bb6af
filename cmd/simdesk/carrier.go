package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/commission"
	"simdesk/app/work/carriercheck"
	"simdesk/views/accounts"
	"simdesk/views/i18n"
)

type carrierCommand struct {
	Check carrierCheckCommand `cmd:"" help:"Make every read-only call of an account for one card, and show what was understood."`
}

type carrierCheckCommand struct {
	databaseFlags
	Account       string `arg:"" env:"-" help:"The account's code."`
	Card          string `required:"" env:"-" placeholder:"ICCID" help:"A card of that account, best one that is in use."`
	StopAndResume bool   `env:"-" help:"Also stop and resume the card, and measure the cool-down. The card is offline meanwhile, for 30 minutes at some carriers."`
	Save          string `env:"-" type:"path" placeholder:"FILE" help:"Save the exchange for a bug report, with credentials and identifiers replaced."`
	Language      string `env:"-" enum:"en,zh" default:"en" help:"The language of the report: en or zh."`
}

func (c *carrierCheckCommand) Run(ctx context.Context, log *slog.Logger) error {
	ctx = i18n.With(ctx, i18n.Choose(c.Language))
	return c.withProduct(ctx, log, openOptions{access: visit}, func(p *process) error { return c.check(ctx, p) })
}

func (c *carrierCheckCommand) check(ctx context.Context, p *process) error {
	a, err := carrieraccount.Get(ctx, p.DB, c.Account)
	if err != nil {
		return err
	}
	report := &checkReport{zone: cmp.Or(a.Billing().Zone, p.DB.Clock.Now().Location())}
	check, err := p.Checker.Run(ctx, carriercheck.Request{
		Actor: commandLineActor, Account: a.Code, ICCID: c.Card, StopAndResume: c.StopAndResume,
		Progress: func(check *commission.Check) { report.follow(ctx, check) },
	})
	if check == nil {
		return err
	}
	printLines(ctx, accounts.ComparisonLines(ctx, check)...)
	if check.Trial != nil {
		printLines(ctx, accounts.TrialLines(ctx, check.Trial, false)...)
	}
	err = errors.Join(err, printSwitchedOff(context.WithoutCancel(ctx), p, a.Code))
	if c.Save != "" {
		err = errors.Join(err, os.WriteFile(c.Save, []byte(check.Exchange), 0o600))
	}
	switch {
	case err != nil:
		return err
	case !check.Passed():
		return errors.New(i18n.From(ctx).T("commission.summary.failed"))
	}
	fmt.Println(i18n.From(ctx).T("commission.summary.passed"))
	return nil
}

// checkReport prints a check as it goes.
type checkReport struct {
	zone          *time.Location
	printed       int
	toldOfTheStop bool
}

func (r *checkReport) follow(ctx context.Context, check *commission.Check) {
	for _, finding := range check.Findings[r.printed:] {
		printLines(ctx, accounts.FindingLine(ctx, finding, r.zone))
	}
	r.printed = len(check.Findings)
	if check.Trial != nil && check.Trial.Stage == commission.Waiting && !r.toldOfTheStop {
		r.toldOfTheStop = true
		printLines(ctx, accounts.TrialLines(ctx, check.Trial, true)...)
	}
}

func printLines(ctx context.Context, lines ...accounts.Line) {
	for _, line := range lines {
		fmt.Printf("[%s] %s\n", line.Mark.Word(ctx), i18n.From(ctx).T("ui.labelled", line.Label, line.Text))
	}
}

func printSwitchedOff(ctx context.Context, p *process, code string) error {
	a, err := carrieraccount.Get(ctx, p.DB, code)
	if err != nil {
		return err
	}
	words := i18n.From(ctx)
	for _, ability := range a.SwitchedOff {
		fmt.Printf("[%s] %s\n", words.T("commission.off"), words.T("ui.labelled", words.T("ability."+string(ability)), words.T("ability_lacking."+string(ability))))
	}
	return nil
}
