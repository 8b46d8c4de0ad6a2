namespace Sightline.Agent.Elements;

/// <summary>A rectangle in device-independent pixels.</summary>
public readonly record struct Region(double Left, double Top, double Right, double Bottom)
{
    public double Width => Right - Left;
    public double Height => Bottom - Top;
    public bool IsEmpty => !(Width > 0 && Height > 0);
    public (double X, double Y) Middle => ((Left + Right) / 2, (Top + Bottom) / 2);

    public bool Holds((double X, double Y) point) => point.X >= Left && point.X < Right && point.Y >= Top && point.Y < Bottom;

    public Region Intersect(Region other) => new(Math.Max(Left, other.Left), Math.Max(Top, other.Top), Math.Min(Right, other.Right), Math.Min(Bottom, other.Bottom));

    public Region Union(Region other) => new(Math.Min(Left, other.Left), Math.Min(Top, other.Top), Math.Max(Right, other.Right), Math.Max(Bottom, other.Bottom));
}
