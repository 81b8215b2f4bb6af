package web

// routes registers every area, in alphabetical order.
func (s *server) routes() {
	s.signInRoutes()
	s.tokenRoutes()
	s.userRoutes()
}
