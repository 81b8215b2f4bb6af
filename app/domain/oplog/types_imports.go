package oplog

// PackageImported records a package that another system sold. The target is its order's number.
var PackageImported = define("package_imported")
