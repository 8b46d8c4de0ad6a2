using System.Text.Json;

namespace Sightline.Agent.Protocol;

public interface IMessage
{
    void Write(Utf8JsonWriter json);
}
