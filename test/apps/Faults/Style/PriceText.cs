using Avalonia.Controls;
using Avalonia.Media;

namespace Faults.Style;

public sealed class PriceText : TextBlock
{
    public PriceText() => TextAlignment = TextAlignment.Right;
}
