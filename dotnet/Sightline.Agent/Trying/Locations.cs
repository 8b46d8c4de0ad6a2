using System.Text.RegularExpressions;

namespace Sightline.Agent.Trying;

/// <summary>A control of the app's or a library's may load whatever a text property names, as image and web views do.</summary>
internal static class Locations
{
    public static bool MayName(string property, string text) =>
        Regex.IsMatch(property, "(Source|Src|Path|Url|URL|Uri|URI|Href|File|FileName|Folder|Directory|Address|Location|Html|Markdown|Xaml|Script)s?$")
        || Regex.IsMatch(text, @"://|^\s*(file:|[A-Za-z]:[\\/]|[~.]*[\\/])|\.\.[\\/]", RegexOptions.IgnoreCase);
}
