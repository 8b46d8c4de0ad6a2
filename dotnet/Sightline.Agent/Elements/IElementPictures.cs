namespace Sightline.Agent.Elements;

/// <summary>What is drawn in place of an element and everything in it.</summary>
/// <param name="Fills">It takes the element's size. Otherwise that size depends on what is hidden, and the mask must not.</param>
public readonly record struct Mask(string Label, bool Fills);

/// <param name="Layers">The window, then its open popups from the bottom up.</param>
/// <param name="Left">With `Top`, the first pixel to draw, counted from the window's corner at this scale.</param>
public sealed record Scene(IReadOnlyList<object> Layers, IReadOnlyDictionary<object, Mask> Masks, double Scale, int Left, int Top, int Width, int Height);

/// <param name="Png">Empty on a platform that cannot draw.</param>
/// <param name="Undrawn">Elements that are blank in the picture and need not be so on the screen.</param>
public readonly record struct Painting(byte[] Png, IReadOnlyList<object> Undrawn);

/// <summary>How an element's width comes about.</summary>
public enum Sizing { FromParent, FromContent, Fixed }

/// <summary>Draws windows off screen. Nothing here changes the tree, the layout or the focus.</summary>
public interface IElementPictures
{
    double ScaleOf(object window);

    bool IsTransparent(object element);

    /// <summary>The part that is in view, of the element or of the mask that replaces it, from the window's corner.</summary>
    Region AreaOf(object element, object window, Mask? mask = null);

    /// <summary>The text that the element itself draws, as it holds it.</summary>
    string? TextOf(object element);

    /// <summary>The element that this one is painted with, as a combo box is with its selected item. It may be in no window.</summary>
    object? CopiedBy(object element);

    /// <summary>The part of a control that shows its value, or else the control.</summary>
    object FaceOf(object control);

    /// <summary>The parts of a control that show its validation messages.</summary>
    IEnumerable<object> MessagesOf(object control);

    Sizing SizingOf(object element);

    /// <summary>What the tree leaves out for the sake of a secret is not drawn either.</summary>
    Painting Paint(Scene scene);
}
