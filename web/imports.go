package web

import (
	"cmp"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/sheet"
	"simdesk/app/work/importer"
	"simdesk/views/i18n"
	"simdesk/views/imports"
)

const maxUpload = sheet.MaxFileBytes + maxAnonymousBody

func (s *server) importRoutes() {
	s.get("/imports", staff.Operator, s.listImports)
	s.get("/imports/new", staff.Operator, s.newImport)
	s.get("/imports/template", staff.Operator, s.downloadTemplate)
	s.upload("/imports", staff.Operator, maxUpload, s.uploadImport)
	// It reads a whole file, and so waits its turn among the uploads.
	s.upload("/imports/kept/:id", staff.Operator, maxUpload, s.previewKeptUpload)
	s.get("/imports/:id", staff.Reviewer, s.withImport(s.showImport))
	s.get("/imports/:id/bad-rows", staff.Operator, s.withImport(s.downloadBadRows))
	s.post("/imports/:id/confirm", staff.Operator, s.withImport(s.confirmImport))
	s.post("/imports/:id/discard", staff.Operator, s.withImport(s.discardImport))
}

func (s *server) withImport(h func(*request, *importer.Import) error) handler {
	return func(c *request) error {
		id, err := c.id()
		if err != nil {
			return err
		}
		found, err := importer.Find(c.ctx, s.DB, id)
		if err != nil {
			return err
		}
		return h(c, found)
	}
}

func (s *server) listImports(c *request) error {
	page, err := importer.History(c.ctx, s.DB, c.page())
	if err != nil {
		return err
	}
	return c.render(imports.History(page))
}

func (c *request) importKind() (importer.Kind, error) {
	kind := cmp.Or(importer.Kind(c.form().Get("kind")), importer.Cards)
	return kind, fault.OneOf("kind", kind, importer.Kinds...)
}

func (s *server) newImport(c *request) error {
	kind, kindErr := c.importKind()
	accounts, err := carrieraccount.All(c.ctx, s.DB)
	if err := cmp.Or(kindErr, err); err != nil {
		return err
	}
	f := c.form().Set("kind", string(kind)).Set("encoding", string(sheet.UTF8))
	return c.render(imports.New(&imports.Upload{Form: f, Kind: kind, Accounts: accounts}))
}

func (s *server) uploadImport(c *request) error {
	kind, kindErr := c.importKind()
	accounts, err := carrieraccount.All(c.ctx, s.DB)
	if err := cmp.Or(kindErr, err); err != nil {
		return err
	}
	f := c.form()
	page := &imports.Upload{Form: f, Kind: kind, Accounts: accounts}
	return c.submit(f, imports.New(page), func() error {
		encoding, err := sheet.ParseEncoding(cmp.Or(f.Get("encoding"), string(sheet.UTF8)))
		if err != nil {
			return err
		}
		file, header, err := c.Request().FormFile("file")
		if err != nil {
			return fault.Invalid("file", "error.file_required")
		}
		defer file.Close()
		upload := importer.Upload{
			Kind: kind, Name: header.Filename, Account: f.Get("account"),
			File: sheet.File{ReaderAt: file, Size: header.Size, Encoding: encoding},
		}
		made, refusal := s.Imports.Preview(c.ctx, c.actor(), upload)
		if sheet.IsUndecodable(refusal) {
			page.Kept, err = s.Imports.Keep(c.ctx, upload)
		}
		if err := cmp.Or(err, refusal); err != nil {
			return err
		}
		return c.redirect(imports.Path(made.ID), "")
	})
}

func (s *server) previewKeptUpload(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	kept, keptErr := importer.FindKept(c.ctx, s.DB, id)
	accounts, err := carrieraccount.All(c.ctx, s.DB)
	if err := cmp.Or(keptErr, err); err != nil {
		return err
	}
	f := c.form().Set("kind", string(kept.Kind)).Set("encoding", string(kept.Encoding)).Set("account", kept.Account)
	return c.submit(f, imports.New(&imports.Upload{Form: f, Kind: kept.Kind, Accounts: accounts}), func() error {
		made, err := s.Imports.PreviewKept(c.ctx, c.actor(), kept)
		if err != nil {
			return err
		}
		return c.redirect(imports.Path(made.ID), "")
	})
}

func (s *server) showImport(c *request, found *importer.Import) (err error) {
	view := imports.View{Import: found, List: cmp.Or(importer.List(c.QueryParam("list")), imports.FirstList(found)), URL: c.Request().URL.RequestURI()}
	if view.Findings, err = importer.Findings(c.ctx, s.DB, found.ID, view.List, c.page()); err != nil {
		return err
	}
	return c.render(c.pageOr(imports.Show(view), imports.Body(view)))
}

func (s *server) redirectToImport(c *request, batchID int64) error {
	found, err := importer.OfBatch(c.ctx, s.DB, batchID)
	if err != nil {
		return err
	}
	return c.redirect(imports.Path(found.ID), "")
}

func (s *server) confirmImport(c *request, found *importer.Import) error {
	if err := s.Imports.Confirm(c.ctx, c.actor(), found.ID); err != nil {
		return err
	}
	return c.redirect(imports.Path(found.ID), "")
}

func (s *server) discardImport(c *request, found *importer.Import) error {
	if err := s.Imports.Discard(c.ctx, found.ID); err != nil {
		return err
	}
	return c.redirect("/imports", c.t("imports.discarded"))
}

func (s *server) downloadTemplate(c *request) error {
	kind, err := c.importKind()
	if err != nil {
		return err
	}
	format, err := c.attach("template-" + string(kind))
	if err != nil {
		return err
	}
	return importer.WriteTemplate(c.Response(), format, kind, imports.Words(i18n.From(c.ctx)))
}

func (s *server) downloadBadRows(c *request, found *importer.Import) error {
	format, err := c.attach("bad-rows-" + c.Param("id"))
	if err != nil {
		return err
	}
	return importer.WriteBadRows(c.ctx, s.DB, c.Response(), format, found, imports.Words(i18n.From(c.ctx)))
}
