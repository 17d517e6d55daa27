// Nearly every file uses these, so they are imported once for the whole module.
@_exported import Accounts
@_exported import Support
