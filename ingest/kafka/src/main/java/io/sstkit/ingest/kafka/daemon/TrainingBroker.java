package io.sstkit.ingest.kafka.daemon;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.apache.kafka.common.message.DescribeClusterResponseData.DescribeClusterBroker;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResult;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData.DescribeTopicPartitionsResponsePartition;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData.DescribeTopicPartitionsResponseTopic;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.FetchableTopicResponse;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.FindCoordinatorResponseData.Coordinator;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsTopicResponse;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseBroker;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponsePartition;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.ApiVersionsResponse;
import org.apache.kafka.common.requests.ListOffsetsRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;

/**
 * Pretends, on loopback, to be a broker whose only topic has one record. The launcher consumes that
 * once, to list the classes for its class archive. Kafka's client loads hundreds of them only when
 * a broker answers.
 *
 * <p>The broker, its partition and the leader's epoch are all number 0, which is the default of
 * each such field.
 */
public final class TrainingBroker implements AutoCloseable {
    public static final String TOPIC = "training";

    private static final String HOST = "127.0.0.1";
    private static final Uuid TOPIC_ID = new Uuid(1, 1);

    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getAllByName(HOST)[0]);
    private final int port = server.getLocalPort();
    private final byte[] value;

    /** Takes the record's value. */
    public TrainingBroker(byte[] value) throws IOException {
        this.value = value;
        acceptNext();
    }

    public String address() {
        return HOST + ":" + port;
    }

    private void acceptNext() {
        Thread thread = new Thread(this::serve, "sstkit-training-broker");
        thread.setDaemon(true);
        thread.start();
    }

    private void serve() {
        try (Socket client = server.accept()) {
            acceptNext();
            client.setTcpNoDelay(true);
            DataInputStream in = new DataInputStream(client.getInputStream());
            DataOutputStream out = new DataOutputStream(client.getOutputStream());
            while (true) {
                ByteBuffer response = respond(ByteBuffer.wrap(in.readNBytes(in.readInt())));
                out.writeInt(response.remaining());
                out.write(response.array(), 0, response.remaining());
            }
        } catch (IOException closed) {
            // The client has gone, or this broker has been closed.
        }
    }

    private ByteBuffer respond(ByteBuffer bytes) {
        RequestHeader header = RequestHeader.parse(bytes);
        ApiMessage request = header.apiKey().messageType.newRequest();
        request.read(new ByteBufferAccessor(bytes), header.apiVersion());
        ApiMessage response = header.apiKey().messageType.newResponse();
        fill(request, response);
        ResponseHeader head = header.toResponseHeader();
        return RequestUtils.serialize(
                head.data(), head.headerVersion(), response, header.apiVersion());
    }

    /** An empty response serves for any other request. */
    private void fill(ApiMessage request, ApiMessage response) {
        if (response instanceof ApiVersionsResponseData versions) {
            ApiKeys.clientApis()
                    .forEach(api -> versions.apiKeys().add(ApiVersionsResponse.toApiVersion(api)));
        } else if (response instanceof MetadataResponseData metadata) {
            var topic = new MetadataResponseTopic().setName(TOPIC).setTopicId(TOPIC_ID);
            topic.partitions().add(new MetadataResponsePartition().setLeaderEpoch(0));
            metadata.setControllerId(0).topics().add(topic);
            metadata.brokers().add(new MetadataResponseBroker().setHost(HOST).setPort(port));
        } else if (response instanceof DescribeClusterResponseData cluster) {
            cluster.brokers().add(new DescribeClusterBroker().setHost(HOST).setPort(port));
        } else if (response instanceof DescribeTopicPartitionsResponseData description) {
            var topic = new DescribeTopicPartitionsResponseTopic().setName(TOPIC);
            var partition = new DescribeTopicPartitionsResponsePartition();
            partition.setEligibleLeaderReplicas(List.of()).setLastKnownElr(List.of());
            topic.partitions().add(partition);
            description.topics().add(topic.setTopicId(TOPIC_ID));
        } else if (response instanceof DescribeConfigsResponseData configs) {
            var topic = new DescribeConfigsResult().setResourceName(TOPIC);
            configs.results().add(topic.setResourceType(ConfigResource.Type.TOPIC.id()));
        } else if (response instanceof ListOffsetsResponseData offsets) {
            var asked = ((ListOffsetsRequestData) request).topics().get(0).partitions().get(0);
            long offset = asked.timestamp() == ListOffsetsRequest.LATEST_TIMESTAMP ? 1 : 0;
            var topic = new ListOffsetsTopicResponse().setName(TOPIC);
            topic.partitions().add(new ListOffsetsPartitionResponse().setOffset(offset));
            offsets.topics().add(topic);
        } else if (response instanceof FindCoordinatorResponseData found) {
            String group = ((FindCoordinatorRequestData) request).coordinatorKeys().get(0);
            found.coordinators().add(new Coordinator().setKey(group).setHost(HOST).setPort(port));
        } else if (response instanceof FetchResponseData fetched) {
            var records = MemoryRecords.withRecords(Compression.NONE, 0, new SimpleRecord(value));
            var partitions = List.of(new PartitionData().setHighWatermark(1).setRecords(records));
            var topic = new FetchableTopicResponse().setTopicId(TOPIC_ID);
            fetched.responses().add(topic.setPartitions(partitions));
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
