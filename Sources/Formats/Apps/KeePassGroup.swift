/// A group as KeePassXC's CSV export gives it: the whole path, from a root that says nothing.
struct KeePassGroup {
    /// The names of the recycle bin.
    /// The export has no mark for it but its name, which is in the language that the database was made in.
    private static let binNames: Set<String> = [
        "Recycle Bin", "Cestino", "Corbeille", "Coș de gunoi", "Keranjang Sampah", "Kosh Hedhurinash", "Kosz", "Koš",
        "Koš za smeće", "Kuka", "Kôš", "Lixeira", "Papelera", "Papelera de reciclaje", "Paperera", "Papierkorb",
        "Papirkurv", "Papperskorg", "Prullenbak", "Prügikast", "Reciclagem", "Roskakori", "Çöp kutusu", "Šiukšlinė",
        "Κάδος Ανακύκλωσης", "Корзина", "Корпа за отпатке", "Кошче", "Смітник", "סל־מחזור", "سلة المهملات",
        "ප්‍රතිචක්‍රීකරණ බඳුන", "ถังขยะ", "အမှိုက်ပုံး", "ធុងសំរាម", "ゴミ箱", "回收桶", "回收站", "휴지통",
    ]

    /// The path below the root.
    let name: String

    init(path: String) { name = path.cut(at: "/")?.after ?? "" }

    var isInBin: Bool { Self.binNames.contains(name.cut(at: "/")?.before ?? name) }
}
