package subscription

import "simdesk/app/domain/alert"

// LevelAlert is the kind of alert that the package's level calls for, or blank.
func (u *PackageUsage) LevelAlert() alert.Kind {
	switch {
	case u.Current() && u.Level == Exceeded:
		return alert.UsageExceeded
	case u.Current() && u.Level == Warning:
		return alert.UsageWarning
	default:
		return ""
	}
}

// AnnounceLevel reports whether the package's level is news, and if so makes it the OpenAlert.
// A package that falls from full to the warning level is not warned of a second time.
func (u *PackageUsage) AnnounceLevel() (isNews bool) {
	kind := u.LevelAlert()
	switch kind {
	case alert.UsageWarning:
		isNews = !u.Warned
		u.Warned = true
	case alert.UsageExceeded:
		isNews = !u.Overrun
	default:
	}
	u.Overrun = kind == alert.UsageExceeded
	if isNews {
		u.OpenAlert = kind
	}
	return isNews
}

// OpenAlertCause identifies the package's OpenAlert.
func (u *PackageUsage) OpenAlertCause() alert.Cause {
	return alert.Cause{Kind: u.OpenAlert, SubjectID: u.HolderID, UsageID: u.ID}
}
